package gpucc.sema.scope;

import gpucc.frontend.ast.Attribute;
import gpucc.frontend.ast.Decl;
import gpucc.frontend.ast.Expr;
import gpucc.frontend.ast.Name;
import gpucc.frontend.ast.Specifiers;
import gpucc.frontend.source.Span;
import gpucc.sema.model.ClassType;
import gpucc.sema.model.Entity;
import gpucc.sema.model.Function;
import org.jspecify.annotations.Nullable;

/** Questions that the syntax of a declaration answers by itself. */
public final class Written {
  private Written() {}

  public static Decl withoutTemplates(Decl declaration) {
    return declaration instanceof Decl.Template template
        ? withoutTemplates(template.declaration())
        : declaration;
  }

  public static @Nullable Name nameOf(Decl declaration) {
    return switch (declaration) {
      case Decl.Function function -> function.name();
      case Decl.Variable variable -> variable.name();
      case Decl.Class type -> type.name();
      case Decl.Enum enumeration -> enumeration.name();
      case Decl.Alias alias -> alias.name();
      case Decl.Using using -> using.name();
      case Decl.Concept concept -> concept.name();
      case Decl.BitField field -> field.name();
      default -> null;
    };
  }

  /** Refuses the use of what a header has marked {@code unavailable}. */
  public static void checkAvailable(Specifiers specifiers, String name, Span use) {
    Attribute attribute = specifiers.attribute("unavailable");
    if (attribute == null) return;
    String reason =
        !attribute.arguments().isEmpty()
                && attribute.arguments().getFirst() instanceof Expr.StringLiteral text
            ? ": " + text.units()
            : "";
    throw Problem.UNAVAILABLE.at(use, name, reason).hardened();
  }

  public static boolean isLocal(@Nullable Entity entity) {
    return entity != null && (entity instanceof Function || isLocal(entity.parent));
  }

  /** The class that {@code this} points to; in a lambda it stays what it is outside. */
  public static @Nullable ClassType thisClass(Function.Kind kind, @Nullable Entity parent) {
    return kind != Function.Kind.FREE && parent instanceof ClassType owner && !owner.isClosure
        ? owner
        : null;
  }

  public static boolean isFunctionName(String name) {
    return name.startsWith("__")
        && (name.equals("__func__")
            || name.equals("__FUNCTION__")
            || name.equals("__PRETTY_FUNCTION__"));
  }
}
