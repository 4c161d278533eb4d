package gpucc.sema.expression;

import gpucc.frontend.ast.BinaryOperator;
import gpucc.frontend.ast.Expr;
import gpucc.frontend.source.Span;
import gpucc.sema.abi.Layouts;
import gpucc.sema.model.EnumType;
import gpucc.sema.model.MemberPointerType;
import gpucc.sema.model.Primitive;
import gpucc.sema.model.Qualifier;
import gpucc.sema.model.ReferenceType;
import gpucc.sema.model.Type;
import gpucc.sema.model.VectorType;
import gpucc.sema.overload.Conversion;
import gpucc.sema.overload.Conversions;
import gpucc.sema.overload.Initialization;
import gpucc.sema.scope.Patterns;
import gpucc.sema.scope.Problem;
import gpucc.sema.scope.Scope;
import gpucc.sema.scope.Trees;
import gpucc.sema.scope.Untyped;
import gpucc.sema.template.Exceptions;
import gpucc.sema.tree.CastKind;
import gpucc.sema.tree.Category;
import gpucc.sema.tree.Operand;
import gpucc.sema.tree.Typed;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Explicit conversions. */
final class Casts {
  private final ExpressionContext sema;

  Casts(ExpressionContext sema) {
    this.sema = sema;
  }

  Typed analyse(Expr.Cast syntax, Scope scope) {
    Type type = sema.types.resolve(syntax.type(), scope);
    Span span = syntax.span();
    if (syntax.kind() == Expr.CastKind.C_STYLE
        && type.unqualified() instanceof VectorType vector
        && sema.language.isOpenCl()
        && syntax.operand() instanceof Expr.Paren paren) {
      Typed literal = sema.vectors.literal(vector, paren.inner(), scope, span);
      if (literal != null) return literal;
    }
    Expr moved =
        type.unqualified() instanceof VectorType && sema.language.isOpenCl()
            ? selectFromLiteral(syntax, syntax.operand())
            : null;
    if (moved != null) return sema.expressions.analyse(moved, scope);
    Operand operand = sema.expressions.operand(syntax.operand(), scope);
    if (operand instanceof Untyped.Braced list) return sema.lists.initialize(type, list, true);
    return cast(syntax.kind(), type, operand, span);
  }

  /** In {@code (int4)(1, 2, 3, 4).x} the components are selected from the whole literal. */
  private static @Nullable Expr selectFromLiteral(Expr.Cast cast, Expr operand) {
    if (!(operand instanceof Expr.Member member) || member.isArrow()) return null;
    Expr object =
        member.object() instanceof Expr.Paren(_, Expr.Binary comma)
                && comma.operator() == BinaryOperator.COMMA
            ? new Expr.Cast(cast.span(), cast.kind(), cast.type(), member.object())
            : selectFromLiteral(cast, member.object());
    return object == null ? null : new Expr.Member(member.span(), object, false, member.member());
  }

  Typed construct(Expr.Construct syntax, Scope scope) {
    Type type = sema.guides.resolve(syntax.type(), scope);
    Initialization.Source source = sema.initialization.analyse(syntax.initializer(), scope);
    return functional(
        sema.guides.complete(type, source, null),
        new Initialization.Source(syntax.span(), source.operands(), source.syntax()));
  }

  Typed functional(Type type, Initialization.Source source) {
    boolean isParenthesized = source.syntax() == Initialization.Source.Syntax.PARENTHESES;
    if (Patterns.hasPlaceholder(type)) throw Problem.NOT_A_VALUE.at(source.span(), type);
    if (isParenthesized
        && source.operands().size() == 1
        && !(source.operands().getFirst() instanceof Untyped.Braced)) {
      return Trees.detached(
          cast(Expr.CastKind.C_STYLE, type, source.operands().getFirst(), source.span()));
    }
    if (type.isVoid() && source.operands().size() > 1) {
      throw Problem.INITIALIZER_COUNT.at(source.span(), type);
    }
    if (type.isVoid()) return Expressions.nothing(source.span());
    if (type.isClass()) sema.classes.requireConcrete(type, source.span());
    sema.invocations.checkDestructible(type, source.span());
    return Trees.detached(sema.initialization.from(type, source));
  }

  Typed cast(Expr.CastKind kind, Type type, Operand operand, Span span) {
    // C's cast may convert to a base that is not accessible.
    boolean ignoresAccess =
        kind == Expr.CastKind.C_STYLE
            && operand instanceof Typed value
            && (type.isPointer()
                ? value.type().isPointer()
                : type.isReference()
                    && (sema.classes.distance(value.type(), type.nonReference()) > 0
                        || sema.classes.distance(type.nonReference(), value.type()) > 0));
    return ignoresAccess
        ? sema.viewedFrom(null).casts.convert(kind, type, operand, span)
        : convert(kind, type, operand, span);
  }

  private Typed convert(Expr.CastKind kind, Type type, Operand operand, Span span) {
    Type to = type.unqualified();
    boolean mayBeStatic = kind == Expr.CastKind.STATIC || kind == Expr.CastKind.C_STYLE;
    if (to.isVoid() && mayBeStatic) return sema.values.toVoid(operand);
    Typed value =
        operand instanceof Untyped.Overloads overloads
            ? sema.addresses.forTarget(overloads, to)
            : null;
    if (value == null) value = sema.addresses.resolve(operand);
    Typed result;
    if (to instanceof ReferenceType reference) {
      result = toReference(kind, reference, value);
    } else if (to.isClass() || value.type().isClass()) {
      result = mayBeStatic ? sema.initialization.direct(to, List.of(value), span) : null;
    } else {
      result = value.type().isVoid() ? null : ofValue(kind, to, sema.values.rvalue(value));
    }
    if (result == null && kind == Expr.CastKind.DYNAMIC) {
      throw Problem.RUN_TIME_TYPES.at(span, "dynamic_cast");
    }
    if (result == null) throw Problem.INVALID_CAST.at(span, value.type(), type);
    return result;
  }

  private @Nullable Typed toReference(Expr.CastKind kind, ReferenceType to, Typed value) {
    Type referent = to.referent();
    boolean takesCopy =
        (to.isRvalue() || referent.isConst())
            && (kind == Expr.CastKind.STATIC || kind == Expr.CastKind.C_STYLE);
    if (takesCopy && value.isGlvalue() && !Trees.isAddressable(value)) {
      return toReference(kind, to, sema.values.rvalue(value));
    }
    Category category = Trees.categoryOf(to);
    boolean keepsQualifiers =
        kind == Expr.CastKind.C_STYLE
            || kind == Expr.CastKind.CONST
            || Qualifier.includes(referent.qualifiers(), value.type().qualifiers());
    boolean bindsDirectly =
        keepsQualifiers
            && (value.category() == Category.LVALUE
                ? Trees.isAddressable(value)
                : to.isRvalue() || referent.isConst());
    if (bindsDirectly && kind != Expr.CastKind.REINTERPRET) {
      boolean isSame =
          kind == Expr.CastKind.STATIC
              ? sema.conversions.relation(value.type(), referent) == 0
              : Conversions.isSimilar(value.type(), referent);
      if (isSame) return Trees.retype(Trees.materialize(value), referent, category);
      Typed related =
          kind == Expr.CastKind.CONST
              ? null
              : sema.conversions.baseCast(
                  Trees.materialize(value), value.type(), referent, referent, category);
      if (related instanceof Typed.BaseCast cast
          && (cast.toBase()
              || (kind != Expr.CastKind.DYNAMIC
                  && (to.isRvalue() || value.category() == Category.LVALUE)))) {
        return related;
      }
    }
    if (kind == Expr.CastKind.STATIC || kind == Expr.CastKind.C_STYLE) {
      Conversion conversion = sema.conversions.find(value, to, Conversions.Allow.EXPLICIT);
      if (conversion != null) return conversion.apply();
    }
    boolean mayReinterpret = kind == Expr.CastKind.REINTERPRET || kind == Expr.CastKind.C_STYLE;
    if (!mayReinterpret
        || !keepsQualifiers
        || !value.isGlvalue()
        || Trees.bitField(value) != null) {
      return null;
    }
    return new Typed.Cast(value.span(), referent, category, CastKind.REINTERPRET, value);
  }

  private @Nullable Typed ofValue(Expr.CastKind kind, Type to, Typed value) {
    Type from = value.type().unqualified();
    if (from.equals(to)) return value;
    if (to instanceof VectorType || from instanceof VectorType) return sema.vectors.cast(value, to);
    if (from.isPointer() && to.isPointer()) return pointer(kind, to, value);
    if (kind == Expr.CastKind.STATIC || kind == Expr.CastKind.C_STYLE) {
      boolean areNumbers =
          (from.isArithmetic() || from instanceof EnumType)
              && (to.isArithmetic() || to instanceof EnumType);
      boolean areMembers =
          from instanceof MemberPointerType one
              && to instanceof MemberPointerType other
              && (Conversions.isSimilar(one.member(), other.member())
                  || Exceptions.dropsNoexcept(one, other))
              && sema.classes.distance(one.owner(), other.owner()) >= 0;
      if (areNumbers
          || areMembers
          || (to == Primitive.BOOL && from.isScalar())
          || sema.conversions.find(value, to, Conversions.Allow.NONE) != null) {
        return sema.conversions.convertScalar(value, to);
      }
    }
    if (kind != Expr.CastKind.REINTERPRET && kind != Expr.CastKind.C_STYLE) return null;
    if ((from.isPointer() || from == Primitive.NULLPTR) && to.isInteger()) {
      if (sema.isStrict() && Layouts.sizeOf(to) < Layouts.sizeOf(from)) return null;
      return Trees.cast(CastKind.POINTER_TO_INTEGER, to, value);
    }
    return from.isIntegerOrEnum() && to.isPointer()
        ? Trees.cast(CastKind.INTEGER_TO_POINTER, to, value)
        : null;
  }

  private @Nullable Typed pointer(Expr.CastKind kind, Type to, Typed value) {
    Type source = value.type().pointee();
    Type target = to.pointee();
    boolean keepsQualifiers = Qualifier.includes(target.qualifiers(), source.qualifiers());
    boolean isAllowed =
        switch (kind) {
          case C_STYLE -> true;
          case CONST -> Conversions.isSimilar(source, target);
          case REINTERPRET -> keepsQualifiers;
          case DYNAMIC -> keepsQualifiers && sema.classes.distance(source, target) >= 0;
          case STATIC ->
              keepsQualifiers
                  && (source.isVoid()
                      || sema.classes.distance(target, source) >= 0
                      || sema.conversions.find(value, to, Conversions.Allow.NONE) != null);
        };
    if (!isAllowed) return null;
    return kind == Expr.CastKind.REINTERPRET
        ? Trees.cast(CastKind.REINTERPRET, to, value)
        : sema.conversions.convertScalar(value, to);
  }
}
