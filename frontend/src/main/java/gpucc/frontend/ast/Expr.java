package gpucc.frontend.ast;

import gpucc.frontend.source.Span;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An expression. The parser does not instantiate templates, so it cannot tell what {@code
 * Traits<int>::x} is in every case. An {@link Id} may therefore name a type when it is a callee,
 * the operand of {@code sizeof}, or a template argument.
 */
public sealed interface Expr extends TemplateArgument {
  /** An integer or character literal with the type that it has on x86-64 Linux. */
  record IntegerLiteral(Span span, long value, BuiltinType type) implements Expr {}

  /** The value is already rounded to float where that is the type. */
  record FloatLiteral(Span span, double value, BuiltinType type) implements Expr {}

  record BoolLiteral(Span span, boolean value) implements Expr {}

  /** {@code nullptr}. */
  record NullLiteral(Span span) implements Expr {}

  /**
   * Adjacent string literals, joined and with escapes decoded; no terminator.
   *
   * @param units for CHAR one byte per char; for the wide types the text in UTF-16
   */
  record StringLiteral(Span span, String units, BuiltinType elementType) implements Expr {}

  /** A name, {@code __func__} too. A user-defined literal arrives as a call of its operator. */
  record Id(Span span, Name name) implements Expr {}

  record This(Span span) implements Expr {}

  record Paren(Span span, Expr inner) implements Expr {}

  record Unary(Span span, UnaryOperator operator, Expr operand) implements Expr {}

  /** The span points at the operator. The right side of an assignment may be an InitList. */
  record Binary(Span span, BinaryOperator operator, Expr left, Expr right) implements Expr {}

  /** {@code whenTrue} is null in GNU's {@code a ?: b}. */
  record Conditional(Span span, Expr condition, @Nullable Expr whenTrue, Expr whenFalse)
      implements Expr {}

  record Call(Span span, Expr callee, List<Expr> arguments) implements Expr {}

  /** {@code kernel<<<configuration>>>(arguments)}. */
  record Launch(Span span, Expr kernel, List<Expr> configuration, List<Expr> arguments)
      implements Expr {}

  record Subscript(Span span, Expr base, Expr index) implements Expr {}

  /** {@code object.member} or {@code object->member}; the span points at the member. */
  record Member(Span span, Expr object, boolean isArrow, Name member) implements Expr {}

  /**
   * A cast. In C's compound literal the operand is an {@link InitList}; in OpenCL's vector literal
   * it is a {@link Paren} around commas.
   */
  record Cast(Span span, CastKind kind, TypeExpr type, Expr operand) implements Expr {}

  /** {@code T(arguments)} or <code>T{elements}</code>. */
  record Construct(Span span, TypeExpr type, Initializer initializer) implements Expr {}

  /** A braced list. */
  record InitList(Span span, List<Expr> elements) implements Expr {}

  /** {@code .field = value} in a braced list; for {@code .a.b = v} the value is designated too. */
  record FieldDesignator(Span span, String field, Expr value) implements Expr {}

  /** {@code [index] = value} in a braced list. */
  record IndexDesignator(Span span, Expr index, Expr value) implements Expr {}

  /** {@code sizeof}, {@code alignof} and the like, of a type or an expression. */
  record TypeQuery(Span span, Query query, TemplateArgument operand) implements Expr {}

  /** {@code sizeof...(pack)}. */
  record SizeofPack(Span span, Name pack) implements Expr {}

  /**
   * A built-in with types among its arguments: {@code __is_class(T)} and the other {@code __is_}
   * and {@code __has_} traits, {@code __builtin_bit_cast(T, e)}, {@code __builtin_convertvector(e,
   * T)}, {@code __builtin_astype(e, T)}, {@code __builtin_va_arg(e, T)}, and {@code
   * __builtin_offsetof(T, a.b[1])}, whose second argument is an Id under Members and Subscripts.
   */
  record Trait(Span span, String name, List<TemplateArgument> arguments) implements Expr {}

  /** {@code pattern...} in a list. */
  record PackExpansion(Span span, Expr pattern) implements Expr {}

  /** {@code (left op ... op right)}; a unary fold lacks one side. */
  record Fold(Span span, BinaryOperator operator, @Nullable Expr left, @Nullable Expr right)
      implements Expr {}

  /** For an array, {@code type} is an Array whose size need not be constant. */
  record New(
      Span span,
      boolean global,
      List<Expr> placement,
      TypeExpr type,
      @Nullable Initializer initializer)
      implements Expr {}

  record Delete(Span span, boolean global, boolean isArray, Expr operand) implements Expr {}

  record Throw(Span span, @Nullable Expr operand) implements Expr {}

  /** {@code co_await}, {@code co_yield} or {@code co_return}. */
  record Suspension(Span span, String keyword, @Nullable Expr operand) implements Expr {}

  /** GNU's <code>({ statements })</code>. */
  record StatementExpr(Span span, Stmt.Compound body) implements Expr {}

  /** A lambda; {@code specifiers} holds MUTABLE, CONSTEXPR and the attributes. */
  record Lambda(
      Span span,
      CaptureDefault captureDefault,
      List<Capture> captures,
      List<TemplateParameter> templateParameters,
      Specifiers specifiers,
      TypeExpr.Function type,
      Stmt.Compound body)
      implements Expr {}

  /** <code>requires (parameters) { requirements }</code>. */
  record Requires(Span span, List<Parameter> parameters, List<Requirement> requirements)
      implements Expr {}

  /** A type or an expression that must be valid, or with {@code mustHold} a constraint. */
  record Requirement(TemplateArgument operand, boolean mustHold) {}

  /**
   * An expression whose {@code reading} rests on guesses that only types can confirm, such as
   * {@code (Traits<int>::T) - 1}. A wrong guess always makes that reading an error.
   */
  record Doubtful(Span span, Expr reading, List<Doubt> doubts, Reader reader) implements Expr {}

  /** What the parser took {@code name} for. */
  record Doubt(int token, Expr name, Guess guess) {}

  /** What a name that the parser cannot look up was taken for. */
  enum Guess {
    TYPE,
    VALUE,
    TEMPLATE
  }

  /** Reads a doubtful expression again. */
  interface Reader {
    /** Null if the tokens make no such expression with that guess reversed. */
    @Nullable Expr without(Doubt wrong);
  }

  /** The name is {@code "this"} for {@code this} (by reference) and {@code *this} (by copy). */
  record Capture(
      Span span,
      String name,
      boolean byReference,
      boolean isPack,
      @Nullable Initializer initializer) {}

  /** What a lambda does with variables that it does not list. */
  enum CaptureDefault {
    NONE,
    COPY,
    REFERENCE
  }

  /** How a cast was written. */
  enum CastKind {
    C_STYLE,
    STATIC,
    DYNAMIC,
    CONST,
    REINTERPRET
  }

  /** What a {@link TypeQuery} asks. */
  enum Query {
    SIZEOF,
    ALIGNOF,
    NOEXCEPT,
    TYPEID
  }
}
