package gpucc.sema.lookup;

import gpucc.frontend.ast.Decl;
import gpucc.frontend.ast.Name;
import gpucc.frontend.ast.TypeExpr;
import gpucc.frontend.ast.TypeSyntax;
import gpucc.sema.model.ClassType;
import gpucc.sema.model.Entity;
import gpucc.sema.model.FunctionType;
import gpucc.sema.model.Template;
import gpucc.sema.scope.Header;
import gpucc.sema.scope.Scope;
import gpucc.sema.scope.SemanticError;
import gpucc.sema.scope.SourceClass;
import gpucc.sema.scope.SourceFunction;
import gpucc.sema.scope.Written;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Tells whether a class has named a function or a template as its friend. */
final class Friends {
  private final LookupContext sema;

  Friends(LookupContext sema) {
    this.sema = sema;
  }

  boolean include(SourceClass type, Entity entity) {
    if (entity instanceof ClassType && namesType(type, entity)) return true;
    for (Decl friend : type.friendDeclarations) {
      if (!isNamed(friend, entity.name, entity.parent, type)) continue;
      if (entity instanceof SourceFunction function
          ? declares(friend, type, function.template, () -> function.type)
          : entity.template != null
              && Written.withoutTemplates(friend) instanceof Decl.FriendType) {
        return true;
      }
    }
    return false;
  }

  /** For the signature of a template that is being substituted in {@code bound}. */
  boolean include(SourceClass type, Header header, Scope bound) {
    Name name = Written.nameOf(header.declaration());
    for (Decl friend : name == null ? List.<Decl>of() : type.friendDeclarations) {
      if (name == null || !isNamed(friend, name.text(), header.scope().owner, type)) continue;
      // A pattern is substituted again with arguments, and that decides.
      if (bound.isPattern || !(header.declaration() instanceof Decl.Function function)) return true;
      try {
        Scope scope = friend instanceof Decl.Template ? header.pattern() : bound;
        if (matches(friend, type, parametersOf(function, scope))) return true;
      } catch (SemanticError hostOnly) {
        // Then this is not that friend.
      }
    }
    return false;
  }

  private boolean namesType(SourceClass type, Entity entity) {
    for (TypeExpr written : type.befriendedTypes) {
      try {
        if (sema.reader().resolve(written, type.scope()).unqualified().equals(entity)) return true;
      } catch (SemanticError _) {
        // A class that only the host knows is not the one that asks.
      }
    }
    return false;
  }

  /** A friend without a qualifier belongs to the namespace around its class. */
  private boolean isNamed(Decl friend, String name, @Nullable Entity parent, SourceClass type) {
    Decl inner = Written.withoutTemplates(friend);
    Name written =
        inner instanceof Decl.FriendType(_, TypeExpr.Elaborated it)
            ? it.name()
            : Written.nameOf(inner);
    if (written == null || !written.text().equals(name)) return false;
    if (written.isQualified()) {
      return written.qualifiers().isEmpty()
          || !(parent instanceof ClassType)
          || !(friend instanceof Decl.Function)
          || isQualifiedBy(written, parent, type);
    }
    return inner instanceof Decl.FriendType
        || written.last().arguments() != null
        || parent == type.scope().namespace().owner;
  }

  private boolean isQualifiedBy(Name name, Entity parent, SourceClass type) {
    try {
      return sema.lookup.qualifier(name, type.scope()) == parent;
    } catch (SemanticError hostOnly) {
      return false;
    }
  }

  private boolean declares(
      Decl friend, SourceClass type, @Nullable Template template, Supplier<FunctionType> own) {
    if (!(Written.withoutTemplates(friend) instanceof Decl.Function syntax)) return false;
    try {
      if (friend instanceof Decl.Template) {
        // It may also name a member of every instance of a class template.
        return template == null
            ? syntax.name().isQualified()
            : matches(friend, type, template.pattern());
      }
      return (template == null || mayNameInstance(syntax)) && matches(friend, type, own.get());
    } catch (SemanticError hostOnly) {
      return false;
    }
  }

  private static boolean mayNameInstance(Decl.Function friend) {
    return friend.name().isQualified() || friend.name().last().arguments() != null;
  }

  private boolean matches(Decl friend, SourceClass type, FunctionType other) {
    if (!(Written.withoutTemplates(friend) instanceof Decl.Function syntax)) return false;
    Scope scope =
        friend instanceof Decl.Template it
            ? new Header(it.parameters(), syntax, type.scope()).pattern()
            : type.scope();
    return parametersOf(syntax, scope).hasSameParameters(other);
  }

  private FunctionType parametersOf(Decl.Function syntax, Scope scope) {
    return sema.reader().signature(TypeSyntax.withoutResult(syntax.type()), scope);
  }
}
