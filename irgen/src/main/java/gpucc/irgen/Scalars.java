package gpucc.irgen;

import static gpucc.ir.Type.I1;
import static gpucc.ir.Type.I32;
import static gpucc.ir.Type.I64;

import gpucc.ir.Block;
import gpucc.ir.Builder;
import gpucc.ir.Constant;
import gpucc.ir.Flags;
import gpucc.ir.Instruction;
import gpucc.ir.Op;
import gpucc.ir.Predicate;
import gpucc.ir.Value;
import gpucc.sema.abi.Layouts;
import gpucc.sema.constant.Allocation;
import gpucc.sema.constant.Constant.Member;
import gpucc.sema.constant.ConstantEvaluator;
import gpucc.sema.model.Entity;
import gpucc.sema.model.Field;
import gpucc.sema.model.MemberPointerType;
import gpucc.sema.model.Primitive;
import gpucc.sema.model.Type;
import gpucc.sema.model.Variable;
import gpucc.sema.model.VectorType;
import gpucc.sema.tree.CastKind;
import gpucc.sema.tree.Category;
import gpucc.sema.tree.CompareOp;
import gpucc.sema.tree.Statement;
import gpucc.sema.tree.Typed;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Emits prvalues that fit in registers: numbers, pointers and vectors. */
final class Scalars {
  /** Stands for the result of an expression of type void. */
  static final Value NOTHING = Constant.undef(I32);

  private final FunctionEmitter function;

  Scalars(FunctionEmitter function) {
    this.function = function;
  }

  /** Evaluates any expression for its effects. */
  void discard(Typed expression) {
    if (expression instanceof Typed.VariableRef) return;
    if (expression.isGlvalue()) function.places.place(expression);
    else if (expression.type().isClassOrArray()) {
      function.objects.materialize(expression, false);
    } else {
      value(expression);
    }
  }

  /** What a variable, parameter or result of a scalar or reference type is initialised with. */
  Value valueFor(Type type, Typed expression) {
    if (!type.isReference()) return value(expression);
    return function.pointerAs(function.places.place(expression).pointer(), type);
  }

  Value value(Typed expression) {
    Builder builder = function.builder;
    Operations operations = function.operations;
    Type type = expression.type();
    return switch (expression) {
      case Typed.Cast cast -> cast(cast);
      case Typed.IntegerConstant literal -> integer(type, literal.value());
      case Typed.Binary binary ->
          operations.binary(binary.op(), type, value(binary.left()), value(binary.right()));
      case Typed.FloatConstant literal -> Constant.fp(IrTypes.value(type), literal.value());
      case Typed.Compare compare -> compare(compare);
      case Typed.Call _, Typed.IndirectCall _ -> function.calls.call(expression, null);
      case Typed.BuiltinCall call -> new BuiltinCalls(function, call).emit();
      case Typed.Negate negate -> operations.negate(type, value(negate.operand()));
      case Typed.Not not -> builder.not(value(not.operand()));
      case Typed.Logical logical -> logical(logical);
      case Typed.Conditional choice -> conditional(choice);
      case Typed.Increment increment -> {
        Place target = function.places.place(increment.target());
        Value old = function.accesses.load(target);
        function.accesses.store(target, operations.step(type, old, increment.step()));
        yield old;
      }
      case Typed.PointerOffset _, Typed.AddressOf _, Typed.This _ ->
          function.pointerAs(function.places.pointee(expression).pointer(), type);
      case Typed.PointerDifference difference -> difference(difference);
      case Typed.Zero _ -> zero(type);
      case Typed.Uninitialized _ -> type.isVoid() ? NOTHING : Constant.undef(IrTypes.value(type));
      case Typed.Comma comma -> {
        discard(comma.left());
        yield value(comma.right());
      }
      case Typed.BaseCast cast -> baseCast(cast);
      case Typed.MemberPointer pointer -> memberPointer(pointer.member());
      case Typed.VectorInit init -> vector(init);
      case Typed.Swizzle swizzle -> swizzle(swizzle);
      case Typed.VectorElement element ->
          builder.extractElement(
              value(element.vector()), builder.resize(value(element.index()), I32, false));
      case Typed.DefaultMemberInit init -> {
        Place outer = function.objects.enterAggregate();
        Value value = value(init.value());
        function.swapSelf(outer);
        yield value;
      }
      case Typed.ConstructAt construct -> {
        Value address = value(construct.address());
        function.objects.initialize(Place.at(address, construct.value().type()), construct.value());
        yield address;
      }
      case Typed.Let let -> {
        function.statements.bind(let.variable());
        yield value(let.result());
      }
      case Typed.Statements block -> {
        int depth = function.cleanups.depth();
        for (Statement statement : block.statements()) function.statements.emit(statement);
        Value result = block.result() == null ? NOTHING : value(block.result());
        function.cleanups.endScope(depth);
        yield result;
      }
      default ->
          throw new IllegalArgumentException(
              expression.span()
                  + ": not a scalar prvalue: "
                  + expression.getClass().getSimpleName());
    };
  }

  private static Constant integer(Type type, long value) {
    gpucc.ir.Type irType = IrTypes.value(type);
    if (irType.bits() <= 64 || type.isSigned()) return Constant.of(irType, value);
    return Constant.of(irType, new BigInteger(Long.toUnsignedString(value)));
  }

  Value zero(Type type) {
    if (type.isVoid()) return NOTHING;
    gpucc.ir.Type irType = IrTypes.value(type);
    if (irType.isPointer()) return function.builder.materialize(IrTypes.nullPointer(irType));
    return Layouts.hasNonZeroNull(type) ? Constant.i64(-1) : Constant.zero(irType);
  }

  private Value cast(Typed.Cast cast) {
    Builder builder = function.builder;
    Typed operand = cast.operand();
    Type type = cast.type();
    return switch (cast.kind()) {
      case LOAD -> load(operand);
      case ARITHMETIC -> function.operations.convert(value(operand), operand.type(), type);
      case ARRAY_TO_POINTER, FUNCTION_TO_POINTER ->
          function.pointerAs(function.places.place(operand).pointer(), type);
      case POINTER_TO_BOOL -> {
        Value pointer = value(operand);
        yield pointer.type().isVector()
            ? builder.compare(Predicate.NE, builder.extractElement(pointer, 0), 0)
            : builder.compare(Predicate.NE, pointer, zero(operand.type()));
      }
      case POINTER_TO_INTEGER -> {
        Value pointer = value(operand);
        Value bits = builder.reinterpret(pointer, gpucc.ir.Type.integer(pointer.type().bits()));
        yield function.operations.convert(bits, Primitive.UNSIGNED_LONG, type);
      }
      case INTEGER_TO_POINTER -> {
        gpucc.ir.Type pointer = IrTypes.value(type);
        Value bits =
            builder.resize(
                value(operand), gpucc.ir.Type.integer(pointer.bits()), operand.type().isSigned());
        yield builder.cast(Op.INTTOPTR, bits, pointer);
      }
      case QUALIFICATION, REINTERPRET -> {
        Value value = value(operand);
        yield value.type().isPointer() ? function.pointerAs(value, type) : value;
      }
      case BIT_CAST -> bitCast(operand, type);
      case SPLAT ->
          function.operations.splat(
              function.accesses.toMemory(value(operand)), IrTypes.value(type).memberCount());
      case TO_VOID -> {
        discard(operand);
        yield NOTHING;
      }
    };
  }

  private Value bitCast(Typed operand, Type type) {
    gpucc.ir.Type target = IrTypes.value(type);
    if (!operand.type().isClassOrArray() && IrTypes.value(operand.type()).bits() == target.bits()) {
      return function.builder.reinterpret(value(operand), target);
    }
    return function.accesses.load(function.objects.materialize(operand, false).as(type));
  }

  private Value load(Typed glvalue) {
    if (glvalue instanceof Typed.VariableRef reference) {
      Value constant = constantValue(reference.variable());
      if (constant != null) return constant;
    } else if (glvalue instanceof Typed.Member(_, _, _, Typed.VariableRef object, Field field)
        && WorkItems.isIndexVariable(object.variable())) {
      return WorkItems.read(function.builder, object.variable().name, field.index);
    } else if (glvalue instanceof Typed.Conditional choice) {
      // Choosing between values, not addresses, keeps both variables in registers.
      return conditional(
          new Typed.Conditional(
              choice.span(),
              choice.type(),
              Category.PRVALUE,
              choice.condition(),
              loadOf(choice.whenTrue()),
              loadOf(choice.whenFalse())));
    } else if (glvalue instanceof Typed.Assign assign && assign.type().isVolatile()) {
      Value value = value(assign.value());
      Place target = function.places.place(assign.target());
      function.accesses.store(target, value);
      return target.bitField() == null ? value : function.accesses.load(target);
    }
    return function.accesses.load(function.places.place(glvalue).as(glvalue.type()));
  }

  private static Typed loadOf(Typed glvalue) {
    return new Typed.Cast(
        glvalue.span(), glvalue.type().unqualified(), Category.PRVALUE, CastKind.LOAD, glvalue);
  }

  /** Reading a constant's value does not use its memory, which need not exist. */
  private @Nullable Value constantValue(Variable variable) {
    if (!variable.type.isConst()
        || variable.type.isVolatile()
        || function.locals.containsKey(variable)) {
      return null;
    }
    Allocation contents = ConstantEvaluator.readableValueOf(variable);
    if (contents == null
        || variable.type.unqualified() instanceof MemberPointerType
        || variable.type.is(Primitive.LONG_DOUBLE)) {
      return null;
    }
    Constant stored = function.context.variables.initializers().of(contents);
    return function.accesses.fromMemory(function.builder.materialize(stored), variable.type);
  }

  private Value compare(Typed.Compare compare) {
    Builder builder = function.builder;
    Type operands = compare.left().type();
    Value left = value(compare.left());
    Value right = value(compare.right());
    if (operands.unqualified() instanceof MemberPointerType && left.type().isVector()) {
      Value address = builder.extractElement(left, 0);
      Value sameFunction = builder.compare(Predicate.EQ, address, builder.extractElement(right, 0));
      Value sameObject =
          builder.compare(
              Predicate.EQ, builder.extractElement(left, 1), builder.extractElement(right, 1));
      Value equal =
          builder.and(
              sameFunction, builder.or(sameObject, builder.compare(Predicate.EQ, address, 0)));
      return compare.op() == CompareOp.EQUAL ? equal : builder.not(equal);
    }
    Value truth = function.operations.compare(compare.op(), operands, left, right);
    return truth.type().isVector() ? builder.sext(truth, IrTypes.value(compare.type())) : truth;
  }

  private Value logical(Typed.Logical logical) {
    Builder builder = function.builder;
    Value left = value(logical.left());
    if (left instanceof Constant.Int known) {
      return known.isZero() == logical.isAnd() ? left : value(logical.right());
    }
    Block start = builder.block();
    Block right = function.newBlock(logical.isAnd() ? "and.right" : "or.right");
    Block end = function.newBlock(logical.isAnd() ? "and.end" : "or.end");
    builder.branch(left, logical.isAnd() ? right : end, logical.isAnd() ? end : right);
    builder.positionAtEnd(right);
    function.cleanups.enterConditional();
    Value value = value(logical.right());
    function.cleanups.leaveConditional();
    Block last = builder.block();
    function.fallInto(end);
    Instruction result = builder.phi(I1);
    result.addIncoming(Constant.bool(!logical.isAnd()), start);
    result.addIncoming(value, last);
    return result;
  }

  private Value conditional(Typed.Conditional choice) {
    Builder builder = function.builder;
    if (choice.condition().type().unqualified() instanceof VectorType) {
      Value mask = builder.compare(Predicate.SLT, value(choice.condition()), 0);
      return builder.select(mask, value(choice.whenTrue()), value(choice.whenFalse()));
    }
    return choose(choice, choice.type().isVoid(), this::value);
  }

  /** How one branch of a conditional is emitted. */
  interface Branch {
    Value emit(Typed operand);
  }

  /** Emits {@code a ? b : c}, and merges the branches' values unless there are none. */
  Value choose(Typed.Conditional choice, boolean isVoid, Branch branch) {
    Builder builder = function.builder;
    Value condition = value(choice.condition());
    if (condition instanceof Constant.Int known) {
      return branch.emit(known.isZero() ? choice.whenFalse() : choice.whenTrue());
    }
    Block whenTrue = function.newBlock("cond.true");
    Block whenFalse = function.newBlock("cond.false");
    Block end = function.newBlock("cond.end");
    builder.branch(condition, whenTrue, whenFalse);
    function.cleanups.enterConditional();
    builder.positionAtEnd(whenTrue);
    Value first = branch.emit(choice.whenTrue());
    Block firstEnd = builder.branch(end).block();
    builder.positionAtEnd(whenFalse);
    Value second = branch.emit(choice.whenFalse());
    Block secondEnd = builder.branch(end).block();
    function.cleanups.leaveConditional();
    builder.positionAtEnd(end);
    if (isVoid) return NOTHING;
    Instruction result = builder.phi(first.type());
    result.addIncoming(first, firstEnd);
    result.addIncoming(second, secondEnd);
    return result;
  }

  private Value difference(Typed.PointerDifference difference) {
    Builder builder = function.builder;
    Value left = value(difference.left());
    Value right = value(difference.right());
    gpucc.ir.Type bits = gpucc.ir.Type.integer(left.type().bits());
    Value bytes =
        builder.sext(
            builder.sub(builder.reinterpret(left, bits), builder.reinterpret(right, bits)), I64);
    long stride = Math.max(1, Layouts.sizeOf(difference.left().type().pointee()));
    if (Long.bitCount(stride) != 1) {
      return builder.binary(Op.SDIV, bytes, Constant.i64(stride), Flags.EXACT);
    }
    return builder.binary(
        Op.ASHR, bytes, Constant.i64(Long.numberOfTrailingZeros(stride)), Flags.EXACT);
  }

  private Value baseCast(Typed.BaseCast cast) {
    Builder builder = function.builder;
    if (cast.type().isPointer() && cast.operand() instanceof Typed.This) {
      return function.flat(function.places.pointee(cast).pointer());
    }
    Value operand = value(cast.operand());
    if (cast.type().isPointer() && cast.toBase()) {
      return BaseCasts.pointerToBase(builder, operand, cast.path());
    }
    long offset = Layouts.offsetAlong(cast.path());
    if (cast.type().isPointer()) return BaseCasts.shift(builder, operand, -offset);
    long adjustment = cast.toBase() ? -offset : offset;
    if (operand.type().isVector()) {
      return builder.insertElement(
          operand, builder.binary(Op.ADD, builder.extractElement(operand, 1), adjustment), 1);
    }
    return builder.select(
        builder.compare(Predicate.EQ, operand, -1),
        operand,
        builder.binary(Op.ADD, operand, adjustment));
  }

  private Value memberPointer(Entity member) {
    List<Value> words = new ArrayList<>();
    for (Constant word : function.context.variables.initializers().member(new Member(member, 0))) {
      words.add(function.builder.materialize(word));
    }
    return words.size() == 1 ? words.getFirst() : function.builder.vector(words);
  }

  private Value vector(Typed.VectorInit init) {
    List<Value> lanes = new ArrayList<>();
    for (Typed part : init.parts()) {
      Value value = function.accesses.toMemory(value(part));
      if (!value.type().isVector()) lanes.add(value);
      for (int i = 0; i < value.type().memberCount(); i++) {
        lanes.add(function.builder.extractElement(value, i));
      }
    }
    gpucc.ir.Type type = IrTypes.value(init.type());
    while (lanes.size() < type.memberCount()) lanes.add(Constant.zero(type.scalar()));
    return function.builder.vector(lanes);
  }

  private Value swizzle(Typed.Swizzle swizzle) {
    Value vector = value(swizzle.vector());
    List<Value> lanes = new ArrayList<>();
    for (int index : swizzle.indices()) {
      // The high half of three elements ends in one that is undefined.
      lanes.add(
          function.builder.extractElement(
              vector, Math.min(index, vector.type().memberCount() - 1)));
    }
    return lanes.size() == 1 ? lanes.getFirst() : function.builder.vector(lanes);
  }
}
