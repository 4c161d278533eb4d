package gpucc.frontend.ast;

import gpucc.frontend.source.Span;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement. */
public sealed interface Stmt {
  Span span();

  record Compound(Span span, List<Stmt> statements) implements Stmt {}

  record Empty(Span span) implements Stmt {}

  record Expression(Span span, Expr expression) implements Stmt {}

  record Declaration(Span span, List<Decl> declarations) implements Stmt {}

  record If(
      Span span,
      boolean isConstexpr,
      @Nullable Stmt init,
      Condition condition,
      Stmt then,
      @Nullable Stmt otherwise)
      implements Stmt {}

  record Switch(Span span, @Nullable Stmt init, Condition condition, Stmt body) implements Stmt {}

  /** {@code last} is set in GNU's {@code case 1 ... 5:}. */
  record Case(Span span, Expr value, @Nullable Expr last, Stmt body) implements Stmt {}

  record Default(Span span, Stmt body) implements Stmt {}

  record While(Span span, Condition condition, Stmt body) implements Stmt {}

  record DoWhile(Span span, Stmt body, Expr condition) implements Stmt {}

  record For(
      Span span, @Nullable Stmt init, @Nullable Condition condition, @Nullable Expr step, Stmt body)
      implements Stmt {}

  /** {@code variable} is a Variable or a Binding with no initialiser. */
  record RangeFor(Span span, @Nullable Stmt init, Decl variable, Expr range, Stmt body)
      implements Stmt {}

  record Break(Span span) implements Stmt {}

  record Continue(Span span) implements Stmt {}

  record Return(Span span, @Nullable Expr value) implements Stmt {}

  record Goto(Span span, String label) implements Stmt {}

  record Labeled(Span span, String label, Stmt body) implements Stmt {}

  /** A statement after attributes or {@code #pragma unroll}. */
  record Attributed(Span span, List<Attribute> attributes, Stmt body) implements Stmt {}

  /** Of the handlers only the blocks are kept. */
  record Try(Span span, Compound body, List<Stmt> handlers) implements Stmt {}

  /** GNU inline assembly. */
  record Asm(
      Span span,
      boolean isVolatile,
      String template,
      List<AsmOperand> outputs,
      List<AsmOperand> inputs,
      List<String> clobbers)
      implements Stmt {}

  /** A statement with a syntax error. In host code, {@code pieces} are the parts that parse. */
  record Invalid(Span span, List<Stmt> pieces) implements Stmt {}

  /** {@code [name] "constraint" (value)}. */
  record AsmOperand(Span span, @Nullable String name, String constraint, Expr value) {}

  /** What {@code if}, {@code switch} and loops test. */
  sealed interface Condition {
    record Value(Expr expression) implements Condition {}

    record Declared(Decl.Variable variable) implements Condition {}
  }
}
