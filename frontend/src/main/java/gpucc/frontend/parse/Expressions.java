package gpucc.frontend.parse;

import gpucc.frontend.ast.BinaryOperator;
import gpucc.frontend.ast.Expr;
import gpucc.frontend.ast.Name;
import gpucc.frontend.ast.Stmt;
import gpucc.frontend.ast.TemplateArgument;
import gpucc.frontend.ast.TemplateParameter;
import gpucc.frontend.ast.TypeExpr;
import gpucc.frontend.ast.UnaryOperator;
import gpucc.frontend.lex.Token;
import gpucc.frontend.lex.TokenKind;
import gpucc.frontend.source.Span;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Builds expressions from their parts. */
final class Expressions {
  private static final @Nullable BinaryOperator[] OPERATORS = operatorsByKind();

  private Expressions() {}

  private static @Nullable BinaryOperator[] operatorsByKind() {
    Map<String, BinaryOperator> bySymbol = new HashMap<>();
    for (BinaryOperator operator : BinaryOperator.values()) {
      bySymbol.put(operator.symbol(), operator);
    }
    TokenKind[] kinds = TokenKind.values();
    @Nullable BinaryOperator[] table = new BinaryOperator[kinds.length];
    for (TokenKind kind : kinds) table[kind.ordinal()] = bySymbol.get(kind.spelling());
    return table;
  }

  static @Nullable BinaryOperator operatorOrNull(TokenKind kind) {
    return OPERATORS[kind.ordinal()];
  }

  static BinaryOperator operator(Token token) {
    return Objects.requireNonNull(operatorOrNull(token.kind()));
  }

  static Name name(Span span, boolean global, List<Name.Part> parts) {
    Name.Part last = parts.removeLast();
    if (parts.isEmpty()) return new Name(span, global, List.of(), last);
    return new Name(new Span(span.first(), span.last(), last.span().point()), global, parts, last);
  }

  static Expr binary(Span span, Token operator, Expr left, Expr right) {
    return new Expr.Binary(
        new Span(span.first(), span.last(), operator), operator(operator), left, right);
  }

  static Expr prefix(Span span, Token token, Expr operand) {
    UnaryOperator operator =
        switch (token.kind()) {
          case PLUS_PLUS -> UnaryOperator.PRE_INCREMENT;
          case MINUS_MINUS -> UnaryOperator.PRE_DECREMENT;
          case STAR -> UnaryOperator.DEREFERENCE;
          case AMP -> UnaryOperator.ADDRESS;
          case PLUS -> UnaryOperator.PLUS;
          case MINUS -> UnaryOperator.NEGATE;
          case BANG -> UnaryOperator.NOT;
          default -> UnaryOperator.COMPLEMENT;
        };
    return new Expr.Unary(span, operator, operand);
  }

  static Expr postfix(Span span, Token token, Expr operand) {
    boolean up = token.is(TokenKind.PLUS_PLUS);
    return new Expr.Unary(
        span, up ? UnaryOperator.POST_INCREMENT : UnaryOperator.POST_DECREMENT, operand);
  }

  static Expr member(Expr object, Token access, Name member) {
    Span span = new Span(object.span().first(), member.span().last(), member.span().point());
    return new Expr.Member(span, object, access.is(TokenKind.ARROW), member);
  }

  static Expr query(Span span, Token keyword, TemplateArgument operand) {
    Expr.Query query =
        switch (keyword.kind()) {
          case SIZEOF -> Expr.Query.SIZEOF;
          case ALIGNOF -> Expr.Query.ALIGNOF;
          case NOEXCEPT -> Expr.Query.NOEXCEPT;
          default -> Expr.Query.TYPEID;
        };
    // The name in "sizeof(name)" may yet prove to be a type.
    if (operand instanceof Expr.Paren paren && paren.inner() instanceof Expr.Id name) {
      return new Expr.TypeQuery(span, query, name);
    }
    return new Expr.TypeQuery(span, query, operand);
  }

  static Expr namedCast(Span span, Token keyword, TypeExpr type, Expr operand) {
    Expr.CastKind kind =
        switch (keyword.kind()) {
          case STATIC_CAST -> Expr.CastKind.STATIC;
          case DYNAMIC_CAST -> Expr.CastKind.DYNAMIC;
          case CONST_CAST -> Expr.CastKind.CONST;
          default -> Expr.CastKind.REINTERPRET;
        };
    return new Expr.Cast(span, kind, type, operand);
  }

  static boolean isTypeTrait(String name) {
    return name.startsWith("__is_") || name.startsWith("__has_");
  }

  /** Whether an argument of a {@link Expr.Trait} must be a type. */
  static boolean takesType(Name trait, int position) {
    return switch (trait.text()) {
      case "__builtin_bit_cast", "__builtin_offsetof" -> position == 0;
      case "__builtin_convertvector", "__builtin_astype", "__builtin_va_arg" -> position == 1;
      default -> isTypeTrait(trait.text());
    };
  }

  static Expr lambda(
      Span span,
      Expr.CaptureDefault implicit,
      List<Expr.Capture> captures,
      List<TemplateParameter> head,
      Declarator declarator,
      Signature signature,
      Stmt.Compound body) {
    TypeExpr.Function type = signature.type(span, new TypeExpr.Auto(span, false, null));
    return new Expr.Lambda(
        span, implicit, captures, head, declarator.specifiers(new SpecifierSet()), type, body);
  }
}
