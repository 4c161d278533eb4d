package gpucc.irgen;

import gpucc.ir.Block;
import gpucc.ir.Builder;
import gpucc.ir.Constant;
import gpucc.ir.Instruction;
import gpucc.ir.LoopHint;
import gpucc.ir.Op;
import gpucc.ir.Predicate;
import gpucc.ir.Value;
import gpucc.sema.constant.ConstantEvaluator;
import gpucc.sema.model.ArrayType;
import gpucc.sema.model.Type;
import gpucc.sema.model.Variable;
import gpucc.sema.tree.Label;
import gpucc.sema.tree.Statement;
import gpucc.sema.tree.Typed;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Emits statements. The builder always has a block, if only one that nothing reaches. */
final class Statements {
  /** Wider case ranges become comparisons. */
  private static final int MAX_LISTED_RANGE = 16;

  private final FunctionEmitter function;
  private final IdentityHashMap<Label, Target> labels = new IdentityHashMap<>();
  private @Nullable Target breakTarget;
  private @Nullable Target continueTarget;
  private @Nullable InlineAssembly assembly;
  private @Nullable Exit exit;

  /** Where a jump goes, and how many cleanups are due there. */
  private static final class Target {
    static final int UNKNOWN = -1;

    final Block block;
    int depth;

    /** Jumps made before the depth was known. */
    final List<ForwardJump> waiting = new ArrayList<>(0);

    Target(Block block, int depth) {
      this.block = block;
      this.depth = depth;
    }
  }

  /** Where the returns that have cleanups to run end, and where their value waits meanwhile. */
  private record Exit(Target target, @Nullable Value result) {}

  private record ForwardJump(Block from, Cleanups.@Nullable Entry due) {}

  Statements(FunctionEmitter function) {
    this.function = function;
  }

  void emit(Statement statement) {
    if (!(statement instanceof Statement.Block)) function.locate(statement.span());
    switch (statement) {
      case Statement.Block block -> {
        int depth = function.cleanups.depth();
        for (Statement inner : block.statements()) emit(inner);
        function.cleanups.endScope(depth);
      }
      case Statement.Evaluate evaluate -> fullExpression(evaluate.expression());
      case Statement.Declare declare -> declare(declare.variable());
      case Statement.If choice -> emitIf(choice);
      case Statement.Loop loop -> emitLoop(loop);
      case Statement.Return it -> emitReturn(it.value());
      case Statement.Switch choice -> emitSwitch(choice);
      case Statement.Break _ -> jump(Objects.requireNonNull(breakTarget));
      case Statement.Continue _ -> jump(Objects.requireNonNull(continueTarget));
      case Statement.Goto jump -> jump(label(jump.label()));
      case Statement.Labeled labeled -> place(label(labeled.label()));
      case Statement.Asm asm -> {
        if (assembly == null) assembly = new InlineAssembly(function);
        assembly.emit(asm);
      }
    }
  }

  void finish() {
    if (assembly != null) assembly.finish();
  }

  private void scoped(Statement statement) {
    int depth = function.cleanups.depth();
    emit(statement);
    function.cleanups.endScope(depth);
  }

  private void fullExpression(Typed expression) {
    int depth = function.cleanups.depth();
    function.scalars.discard(expression);
    function.cleanups.endFullExpression(depth);
  }

  private Value fullValue(Typed expression) {
    int depth = function.cleanups.depth();
    Value value = function.scalars.value(expression);
    function.cleanups.endFullExpression(depth);
    return value;
  }

  private void declare(Variable variable) {
    if (variable.storage == Variable.Storage.STATIC || isConstantTable(variable)) return;
    Typed initializer = variable.initializer();
    int depth = function.cleanups.depth();
    if (variable.type.isReference()) {
      function.locals.put(variable, function.places.place(Objects.requireNonNull(initializer)));
      function.cleanups.endFullExpression(depth);
      return;
    }
    Place place = function.declare(variable);
    boolean isLiteral =
        initializer instanceof Typed.IntegerConstant || initializer instanceof Typed.FloatConstant;
    if (initializer != null && variable.isConstexpr && !isLiteral) {
      function.objects.initialize(place, ConstantEvaluator.valueOf(variable));
    } else if (initializer != null) {
      function.objects.initialize(place, initializer);
    }
    function.cleanups.endFullExpression(depth);
    if (!variable.isReturnedInPlace && variable.type.destructor() != null) {
      function.cleanups.push(() -> function.objects.destroy(place));
    }
  }

  /** Starts the variable of a {@link Typed.Let}. */
  void bind(Variable variable) {
    function.objects.initialize(
        function.declare(variable), Objects.requireNonNull(variable.initializer()));
  }

  /** A constant array needs no copy for each thread: it is read from constant memory. */
  private boolean isConstantTable(Variable variable) {
    return variable.type instanceof ArrayType
        && !function.context.isOpenCl()
        && StaticVariables.isImmutable(variable)
        && variable.type.destructor() == null
        && ConstantEvaluator.readableValueOf(variable) != null;
  }

  private void emitIf(Statement.If choice) {
    Block then = function.newBlock("if.then");
    Block otherwise = function.newBlock(choice.otherwise() == null ? "if.end" : "if.else");
    branch(fullValue(choice.condition()), then, otherwise);
    function.builder.positionAtEnd(then);
    scoped(choice.then());
    if (choice.otherwise() == null) {
      function.fallInto(otherwise);
      return;
    }
    Block end = function.newBlock("if.end");
    function.builder.branch(end);
    function.builder.positionAtEnd(otherwise);
    scoped(choice.otherwise());
    function.fallInto(end);
  }

  private Instruction branch(Value condition, Block whenTrue, Block whenFalse) {
    if (!(condition instanceof Constant.Int known)) {
      return function.builder.branch(condition, whenTrue, whenFalse);
    }
    return function.builder.branch(known.isZero() ? whenFalse : whenTrue);
  }

  private void emitLoop(Statement.Loop loop) {
    Target outerBreak = breakTarget;
    Target outerContinue = continueTarget;
    Block head = function.newBlock("loop");
    Target next = new Target(function.newBlock("loop.next"), function.cleanups.depth());
    Target end = new Target(function.newBlock("loop.end"), function.cleanups.depth());
    function.fallInto(head);
    Typed condition = loop.condition();
    if (condition != null && loop.testsFirst()) {
      Block body = function.newBlock("loop.body");
      branch(fullValue(condition), body, end.block);
      function.builder.positionAtEnd(body);
    }
    breakTarget = end;
    continueTarget = next;
    scoped(loop.body());
    breakTarget = outerBreak;
    continueTarget = outerContinue;
    function.fallInto(next.block);
    function.locate(loop.span());
    if (loop.step() != null) fullExpression(loop.step());
    Instruction back =
        condition == null || loop.testsFirst()
            ? function.builder.branch(head)
            : branch(fullValue(condition), head, end.block);
    if (loop.unroll() != Statement.Loop.NO_HINT && back.successor(0).equals(head)) {
      back.setDetail(
          loop.unroll() == Statement.Loop.UNROLL_FULLY
              ? LoopHint.UNROLL
              : new LoopHint(loop.unroll()));
    }
    function.builder.positionAtEnd(end.block);
  }

  private void emitSwitch(Statement.Switch choice) {
    Builder builder = function.builder;
    Value value = function.accesses.toMemory(fullValue(choice.value()));
    Target outerBreak = breakTarget;
    Target end = new Target(function.newBlock("switch.end"), function.cleanups.depth());
    List<Constant> values = new ArrayList<>();
    List<Block> blocks = new ArrayList<>();
    for (Statement.Case option : choice.cases()) {
      Block block = label(option.label()).block;
      long extra = option.high() - option.low();
      if (Long.compareUnsigned(extra, MAX_LISTED_RANGE) < 0) {
        for (long i = 0; i <= extra; i++) {
          values.add(Constant.of(value.type(), option.low() + i));
          blocks.add(block);
        }
      } else {
        Block rest = function.newBlock("switch.rest");
        branch(
            builder.compare(Predicate.ULE, builder.binary(Op.SUB, value, option.low()), extra),
            block,
            rest);
        builder.positionAtEnd(rest);
      }
    }
    builder.switchOn(
        value,
        choice.defaultLabel() == null ? end.block : label(choice.defaultLabel()).block,
        values,
        blocks);
    function.continueUnreachable();
    breakTarget = end;
    scoped(choice.body());
    breakTarget = outerBreak;
    function.fallInto(end.block);
  }

  private void emitReturn(@Nullable Typed value) {
    Type type = function.source.type.result();
    Value result = null;
    int depth = function.cleanups.depth();
    if (value != null && type.isClass()) function.objects.initialize(function.result(), value);
    else if (value != null) {
      result = function.scalars.valueFor(type, value);
    }
    function.cleanups.endFullExpression(depth);
    if (function.cleanups.depth() == 0) {
      function.emitReturn(result);
      function.continueUnreachable();
      return;
    }
    if (exit == null) exit = sharedExit();
    if (result != null && exit.result() != null) {
      function.builder.store(exit.result(), result, result.type().alignment());
    }
    jump(exit.target());
  }

  private Exit sharedExit() {
    Builder builder = function.builder;
    Block current = builder.block();
    Target target = new Target(function.newBlock("return"), 0);
    gpucc.ir.Type type = builder.function().returnType();
    Value result = type.isVoid() ? null : builder.alloca(type, type.alignment());
    builder.positionAtEnd(target.block);
    function.emitReturn(result == null ? null : builder.load(type, result, type.alignment()));
    builder.positionAtEnd(current);
    return new Exit(target, result);
  }

  private Target label(Label label) {
    Target target = labels.get(label);
    if (target == null) {
      target = new Target(function.newBlock(label.name), Target.UNKNOWN);
      labels.put(label, target);
    }
    return target;
  }

  private void jump(Target target) {
    if (target.depth == Target.UNKNOWN) {
      target.waiting.add(new ForwardJump(function.builder.block(), function.cleanups.due()));
    } else {
      function.cleanups.jump(function.cleanups.due(), target.depth, target.block);
    }
    function.continueUnreachable();
  }

  /** No jump passes an initialisation, so the cleanups due here were due at each jump too. */
  private void place(Target target) {
    function.builder.branch(target.block);
    target.depth = function.cleanups.depth();
    for (ForwardJump jump : target.waiting) {
      function.builder.positionAtEnd(jump.from());
      function.cleanups.jump(jump.due(), target.depth, target.block);
    }
    function.builder.positionAtEnd(target.block);
  }
}
