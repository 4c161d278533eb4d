package gpucc.sema.constant;

import gpucc.sema.abi.Layouts;
import gpucc.sema.model.PointerType;
import gpucc.sema.model.Type;
import gpucc.sema.model.Variable;
import gpucc.sema.tree.Typed;
import org.jspecify.annotations.Nullable;

/** Evaluates constant expressions and the initialisers of constant and static variables. */
public final class ConstantEvaluator {
  /** The most expressions and statements that one evaluation may run. */
  public static final int MAX_STEPS = 1 << 24;

  /** The deepest nesting of calls. */
  public static final int MAX_CALL_DEPTH = 1024;

  private ConstantEvaluator() {}

  /**
   * The value of a prvalue, or the address of a glvalue.
   *
   * @throws NotConstantException if it is not a constant expression
   */
  public static Constant evaluate(Typed expression) {
    return evaluate(expression, Interpreter.Mode.REQUIRED);
  }

  private static Constant evaluate(Typed expression, Interpreter.Mode mode) {
    if (expression instanceof Typed.IntegerConstant literal
        && Layouts.sizeOf(literal.type()) <= 8) {
      return new Constant.Int(literal.value());
    }
    Constant value = new Interpreter(mode).evaluateOuter(expression);
    Memory.checkOutlivesEvaluation(value, expression.span());
    return value;
  }

  /**
   * Like {@link #evaluate}, but null if the expression is not constant, or could be another at run
   * time.
   */
  public static @Nullable Constant tryEvaluate(Typed expression) {
    try {
      return evaluate(expression, Interpreter.Mode.OPTIONAL);
    } catch (NotConstantException _) {
      return null;
    }
  }

  /**
   * The initial contents of a variable, computed once. For a static variable that constant
   * expressions cannot read, functions that are not constexpr run too.
   *
   * @throws NotConstantException if the initialiser is not constant
   */
  public static Allocation valueOf(Variable variable) {
    return Memory.initialized(variable);
  }

  /** The contents of a variable that constant expressions may read, or null. */
  public static @Nullable Allocation readableValueOf(Variable variable) {
    try {
      return Memory.isReadable(variable) ? valueOf(variable) : null;
    } catch (NotConstantException _) {
      return null;
    }
  }

  /** The same as {@link #evaluate} as an object, which for a glvalue is a pointer. */
  public static Allocation contentsOf(Typed expression) {
    Type type = expression.isGlvalue() ? new PointerType(expression.type()) : expression.type();
    Allocation contents = new Allocation(expression, type);
    contents.write(0, type, evaluate(expression));
    return contents;
  }
}
