package gpucc.sema.constant;

import gpucc.sema.constant.Constant.Address;
import gpucc.sema.model.Type;
import gpucc.sema.model.Variable;
import gpucc.sema.tree.CompareOp;
import gpucc.sema.tree.Label;
import gpucc.sema.tree.Statement;
import gpucc.sema.tree.Typed;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One running call: its variables, and the statements that it executes. */
final class Frame {
  /** How a statement ended. */
  private enum Flow {
    NEXT,
    BREAK,
    CONTINUE,
    RETURN
  }

  private final Interpreter interpreter;
  private final Type resultType;
  private final @Nullable Address result;
  private final IdentityHashMap<Variable, Address> variables = new IdentityHashMap<>(4);

  @Nullable Address self;

  /** The label that a switch is looking for; statements before it are skipped. */
  private @Nullable Label sought;

  Frame(Interpreter interpreter, Type resultType, @Nullable Address result) {
    this.interpreter = interpreter;
    this.resultType = resultType;
    this.result = result;
  }

  @Nullable Address find(Variable variable) {
    return variables.get(variable);
  }

  void bind(Variable variable, Address address) {
    variables.put(variable, address);
  }

  /** Runs a function's block, and tells whether it reached a return statement. */
  boolean run(Statement.Block block) {
    return execute(block) == Flow.RETURN;
  }

  /** Runs the statements of a statement expression. */
  void runInline(List<Statement> statements) {
    for (Statement statement : statements) {
      if (execute(statement) != Flow.NEXT) {
        throw new NotConstantException("a jump leaves a statement expression");
      }
    }
  }

  private Flow execute(Statement statement) {
    interpreter.step();
    if (statement instanceof Statement.Block block) return block(block);
    if (sought != null) return seek(statement);
    switch (statement) {
      case Statement.Evaluate evaluate -> interpreter.evaluateFully(evaluate.expression());
      case Statement.Declare declare -> declare(declare.variable(), true);
      case Statement.If branch -> {
        if (test(branch.condition())) return execute(branch.then());
        if (branch.otherwise() != null) return execute(branch.otherwise());
      }
      case Statement.Loop loop -> {
        return loop(loop);
      }
      case Statement.Switch choice -> {
        return choose(choice);
      }
      case Statement.Break _ -> {
        return Flow.BREAK;
      }
      case Statement.Continue _ -> {
        return Flow.CONTINUE;
      }
      case Statement.Return(_, Typed value) -> {
        if (value != null && result != null) interpreter.initializeFully(result, resultType, value);
        else if (value != null) {
          interpreter.evaluateFully(value);
        }
        return Flow.RETURN;
      }
      case Statement.Block _, Statement.Labeled _ -> {}
      case Statement.Goto _, Statement.Asm _ ->
          throw new NotConstantException("this statement is not allowed in a constant expression")
              .at(statement.span());
    }
    return Flow.NEXT;
  }

  private boolean test(Typed condition) {
    return Arithmetic.isTrue(interpreter.evaluateFully(condition));
  }

  private Flow block(Statement.Block block) {
    int due = interpreter.destructions.depth();
    Flow flow = Flow.NEXT;
    for (Statement statement : block.statements()) {
      flow = execute(statement);
      if (flow != Flow.NEXT) break;
    }
    interpreter.destructions.endScope(due);
    return flow;
  }

  private Flow seek(Statement statement) {
    switch (statement) {
      case Statement.Labeled labeled when labeled.label().equals(sought) -> sought = null;
      case Statement.Declare declare -> declare(declare.variable(), false);
      case Statement.Loop loop -> {
        return loop(loop);
      }
      case Statement.If branch -> {
        Flow flow = execute(branch.then());
        return sought == null || branch.otherwise() == null ? flow : execute(branch.otherwise());
      }
      default -> {}
    }
    return Flow.NEXT;
  }

  private void declare(Variable variable, boolean initialize) {
    if (variable.storage == Variable.Storage.STATIC) return;

    Address address =
        variable.isReturnedInPlace && result != null
            ? result
            : interpreter.allocate(variable, variable.type);
    variables.put(variable, address);
    Typed initializer = variable.initializer();
    if (initialize && initializer != null) {
      interpreter.initializeFully(address, variable.type, initializer);
    }
    if (!variable.isReturnedInPlace) interpreter.destructions.push(address, variable.type, true);
  }

  private Flow loop(Statement.Loop loop) {
    boolean skipTest = !loop.testsFirst() || sought != null;
    while (skipTest || loop.condition() == null || test(loop.condition())) {
      skipTest = false;
      Flow flow = execute(loop.body());
      if (flow == Flow.RETURN) return flow;
      if (flow == Flow.BREAK || sought != null) break;
      if (loop.step() != null) interpreter.evaluateFully(loop.step());
    }
    return Flow.NEXT;
  }

  private Flow choose(Statement.Switch choice) {
    Type type = choice.value().type();
    Constant value = interpreter.evaluateFully(choice.value());
    sought = choice.defaultLabel();
    for (Statement.Case candidate : choice.cases()) {
      if (Arithmetic.compare(
              CompareOp.GREATER_EQUAL, type, value, Arithmetic.of(type, candidate.low()))
          && Arithmetic.compare(
              CompareOp.LESS_EQUAL, type, value, Arithmetic.of(type, candidate.high()))) {
        sought = candidate.label();
        break;
      }
    }
    Flow flow = sought == null ? Flow.NEXT : execute(choice.body());
    return flow == Flow.BREAK ? Flow.NEXT : flow;
  }
}
