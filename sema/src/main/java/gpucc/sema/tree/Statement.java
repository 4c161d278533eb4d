package gpucc.sema.tree;

import gpucc.frontend.source.Span;
import gpucc.sema.model.Type;
import gpucc.sema.model.Variable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A typed statement. Each expression that a statement holds is a full expression. Leaving a block
 * in any way destroys the variables declared in it ({@link Type#destructor()}). Init-statements,
 * condition variables and range-for have been rewritten into blocks.
 */
public sealed interface Statement {
  Span span();

  /** A scope. */
  record Block(Span span, List<Statement> statements) implements Statement {}

  /** Evaluates an expression and drops its result, which is never a prvalue of class type. */
  record Evaluate(Span span, Typed expression) implements Statement {}

  /** Starts the life of an automatic variable and runs its {@link Variable#initializer()}. */
  record Declare(Span span, Variable variable) implements Statement {}

  /** The condition is a bool. Each branch is a scope. */
  record If(Span span, Typed condition, Statement then, @Nullable Statement otherwise)
      implements Statement {}

  /**
   * Any loop; {@code continue} goes to {@code step}. {@code unroll} is a count from a pragma (1
   * forbids unrolling), {@link #NO_HINT} or {@link #UNROLL_FULLY}.
   */
  record Loop(
      Span span,
      @Nullable Typed condition,
      Statement body,
      @Nullable Typed step,
      boolean testsFirst,
      int unroll)
      implements Statement {
    public static final int NO_HINT = 0;
    public static final int UNROLL_FULLY = -1;
  }

  /** Jumps to a {@link Labeled} somewhere in the body, by the value of a promoted integer. */
  record Switch(
      Span span, Typed value, List<Case> cases, @Nullable Label defaultLabel, Statement body)
      implements Statement {}

  /** The values from {@code low} to {@code high}, which differ only in a GNU case range. */
  record Case(long low, long high, Label label) {}

  /** The place of a label: one of a goto, a case or a default. */
  record Labeled(Span span, Label label) implements Statement {}

  /** It never jumps past an initialisation. */
  record Goto(Span span, Label label) implements Statement {}

  /** Leaves the innermost loop or switch. */
  record Break(Span span) implements Statement {}

  /** Goes on with the innermost loop. */
  record Continue(Span span) implements Statement {}

  /**
   * The value is a prvalue of the result type (which may be void), or the glvalue that a returned
   * reference binds to. It is null when a variable {@link Variable#isReturnedInPlace}.
   */
  record Return(Span span, @Nullable Typed value) implements Statement {}

  /** GNU inline assembly. Outputs are lvalues and inputs prvalues. */
  record Asm(
      Span span,
      String text,
      boolean isVolatile,
      List<AsmOperand> outputs,
      List<AsmOperand> inputs,
      List<String> clobbers)
      implements Statement {}

  /** An operand of inline assembly; {@code name} is empty unless it was written in brackets. */
  record AsmOperand(String name, String constraint, Typed value) {}
}
