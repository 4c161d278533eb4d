package gpucc.frontend.parse;

/** The scope that a parser stands in. */
final class Scopes {
  private Scope current;

  Scopes(Scope start) {
    current = start;
  }

  Scope current() {
    return current;
  }

  /** Opens a scope, and gives the one to restore after it. */
  Scope enter(Scope.Kind kind) {
    Scope outer = current;
    current = new Scope(kind, outer);
    return outer;
  }

  /** After {@code A::} in a declarator, A's names are visible behind the template parameters. */
  void enterQualified(Scope owner) {
    Scope view = new Scope(Scope.Kind.TEMPLATE, owner);
    for (Scope head = current;
        head != null && head.kind == Scope.Kind.TEMPLATE;
        head = head.parent) {
      view.include(head);
    }
    current = view;
  }

  void restore(Scope scope) {
    current = scope;
  }

  boolean atNamespaceScope() {
    return current.kind == Scope.Kind.NAMESPACE;
  }

  boolean atClassScope() {
    return current.declaring().kind == Scope.Kind.CLASS;
  }
}
