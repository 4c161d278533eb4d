package gpucc.sema.declare;

import gpucc.frontend.ast.Decl;
import gpucc.frontend.ast.Expr;
import gpucc.frontend.ast.TypeExpr;
import gpucc.sema.lookup.Lookup;
import gpucc.sema.model.EnumType;
import gpucc.sema.model.Enumerator;
import gpucc.sema.model.Meaning;
import gpucc.sema.model.Primitive;
import gpucc.sema.model.Type;
import gpucc.sema.scope.Problem;
import gpucc.sema.scope.Promotions;
import gpucc.sema.scope.Scope;
import gpucc.sema.tree.Typed;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Declares enumerations and works out their constants and underlying types. */
final class Enumerations {
  private Enumerations() {}

  static void declare(DeclarationContext sema, Decl.Enum syntax, Scope scope) {
    EnumType type = null;
    for (Meaning meaning : Lookup.earlier(syntax.name(), scope)) {
      if (meaning instanceof EnumType known
          && known.span.isBundled() == syntax.span().isBundled()) {
        type = known;
      }
    }
    if (sema.attributes.alignment(syntax.specifiers(), null, scope) != 0) {
      throw Problem.UNSUPPORTED.at(syntax.span(), "an enumeration with its own alignment");
    }
    TypeExpr written = syntax.underlying();
    Type fixed =
        written != null
            ? sema.types.resolve(written, scope)
            : syntax.isScoped() ? Primitive.INT : null;
    if (fixed != null && !fixed.isInteger()) {
      throw Problem.INVALID_TYPE.at(syntax.span(), "an enumeration based on", fixed);
    }
    boolean isNew = type == null;
    if (type == null) {
      type =
          new EnumType(
              ClassDeclarations.linkageName(syntax.name(), syntax.typedefName()),
              scope.owner,
              syntax.span());
      type.discriminator = sema.unit.discriminator(scope.owner, type.name);
      sema.unit.openScope(Scope.Kind.ENUMERATION, scope, type);
    }
    type.isScoped = syntax.isScoped();
    type.hasFixedType = fixed != null;
    if (fixed != null) {
      type.underlying = (Primitive) fixed.unqualified();
      type.promoted = Promotions.promote(type.underlying);
    }
    // The name comes last: if a constant is in error, the size of the type is unknown.
    if (syntax.enumerators() != null) define(sema, type, syntax, scope);
    if (isNew) scope.add(syntax.name().text(), type, syntax.span());
  }

  private static void define(
      DeclarationContext sema, EnumType type, Decl.Enum syntax, Scope outer) {
    Scope scope = sema.unit.scopeOf(type);
    scope.add(syntax.name().text(), type);
    List<Enumerator> constants = new ArrayList<>();
    Primitive current = type.hasFixedType ? type.underlying : Primitive.INT;
    long value = -1;
    long least = 0;
    long greatest = 0;
    for (Decl.Enumerator written : Objects.requireNonNull(syntax.enumerators())) {
      Expr initializer = written.value();
      value++;
      if (initializer != null) {
        Typed typed = sema.expressions.analyse(initializer, scope.unevaluated());
        value = sema.constants.integer(typed, "the value of an enumerator");
        if (!type.hasFixedType) {
          // As in g++ and clang, a constant of another enumeration counts as what that promotes to.
          current =
              typed.type().isInteger()
                  ? Primitive.underlying(typed.type())
                  : typed.type().isClass() ? Primitive.INT : Promotions.promote(typed.type());
        }
      }
      if (type.hasFixedType) {
        value = current.wrap(value);
      } else if (current.wrap(value) != value) {
        current = Primitive.INT.wrap(value) == value ? Primitive.INT : Primitive.LONG;
      }
      if (value < 0 && current.isSigned()) {
        least = Math.min(least, value);
      } else if (Long.compareUnsigned(value, greatest) > 0) {
        greatest = value;
      }
      Enumerator constant = new Enumerator(written.name(), type, written.span(), current, value);
      constants.add(constant);
      scope.add(constant.name, constant);
    }
    boolean isC = sema.openCl.isC(syntax.span());
    for (Enumerator constant : constants) {
      constant.type =
          isC && Primitive.INT.wrap(constant.value) == constant.value ? Primitive.INT : type;
      if (!type.isScoped) outer.add(constant.name, constant, constant.span);
    }
    if (!type.hasFixedType) {
      chooseUnderlying(type, least, greatest, syntax.specifiers().hasAttribute("packed"));
      if (isC) type.promoted = Promotions.promote(type.underlying);
    }
  }

  private static void chooseUnderlying(EnumType type, long least, long greatest, boolean isPacked) {
    List<Primitive> choices =
        least < 0
            ? List.of(Primitive.SIGNED_CHAR, Primitive.SHORT, Primitive.INT, Primitive.LONG)
            : List.of(
                Primitive.UNSIGNED_CHAR,
                Primitive.UNSIGNED_SHORT,
                Primitive.UNSIGNED_INT,
                Primitive.UNSIGNED_LONG);
    for (Primitive choice : choices.subList(isPacked ? 0 : 2, choices.size())) {
      type.underlying = choice;
      if (choice.wrap(least) == least && choice.wrap(greatest) == greatest) break;
    }
    boolean fitsInt = least >= Integer.MIN_VALUE && greatest >= 0 && greatest <= Integer.MAX_VALUE;
    type.promoted =
        fitsInt
            ? Primitive.INT
            : type.underlying.bytes() == 8 && greatest >= 0 ? Primitive.LONG : type.underlying;
  }

  static void declareUsing(DeclarationContext sema, Decl.UsingEnum syntax, Scope scope) {
    Type named = sema.types.resolve(new TypeExpr.Named(syntax.span(), syntax.enumeration()), scope);
    if (!(named.unqualified() instanceof EnumType type)) {
      throw Problem.INVALID_TYPE.at(syntax.span(), "a 'using enum' of", named);
    }
    Scope own = sema.unit.scopeOf(type);
    for (String name : own.names()) {
      for (Meaning meaning : own.declared(name)) {
        if (meaning instanceof Enumerator && !scope.declared(name).contains(meaning)) {
          scope.add(name, meaning, syntax.span());
        }
      }
    }
  }
}
