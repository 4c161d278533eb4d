package gpucc.sema.lookup;

import gpucc.frontend.diagnostics.NearestName;
import gpucc.frontend.lex.TokenKind;
import gpucc.sema.model.Entity;
import gpucc.sema.model.EnumType;
import gpucc.sema.model.Meaning;
import gpucc.sema.model.Namespace;
import gpucc.sema.scope.Scope;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The end of a message that says what a name may have been meant to be. It is looked for only if
 * the text is needed.
 */
record Suggestion(LookupContext sema, String name, Scope start, boolean isUnqualified) {
  private static final int SHORTEST_NAME = 3;

  @Override
  public String toString() {
    List<String> names = new ArrayList<>();
    for (Scope scope = start; scope != null; scope = isUnqualified ? scope.parent : null) {
      Entity owner = isUnqualified ? innerOwner(scope) : null;
      if (owner != null) return NearestName.question(owner + "::" + name);
      names.addAll(scope.names());
      for (Scope.Directive directive : scope.directives) {
        names.addAll(directive.namespace().names());
      }
    }
    if (isUnqualified) {
      if (name.length() > SHORTEST_NAME) names.addAll(TokenKind.keywordSpellings());
      names.addAll(sema.unit.vocabulary());
    }
    return name.length() < SHORTEST_NAME ? "" : NearestName.hint(name, names);
  }

  /** A namespace or scoped enumeration of this scope that has the very name. */
  private @Nullable Entity innerOwner(Scope scope) {
    for (String other : scope.names()) {
      for (Meaning meaning : scope.declared(other)) {
        if ((meaning instanceof Namespace || meaning instanceof EnumType)
            && meaning instanceof Entity owner
            && !owner.name.isEmpty()
            && !owner.name.startsWith("__")
            && sema.unit.scopeOf(owner) != start
            && sema.unit.scopeOf(owner).names().contains(name)
            && !other.equals(name)) {
          return owner;
        }
      }
    }
    return null;
  }
}
