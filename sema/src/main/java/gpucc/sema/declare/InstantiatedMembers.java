package gpucc.sema.declare;

import gpucc.frontend.ast.Decl;
import gpucc.frontend.ast.TypeExpr;
import gpucc.sema.model.Function;
import gpucc.sema.model.Meaning;
import gpucc.sema.model.Type;
import gpucc.sema.scope.Scope;
import gpucc.sema.scope.SemanticError;
import gpucc.sema.scope.SourceClass;
import gpucc.sema.scope.SourceFunction;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * The member functions that explicit instantiations of class templates define. Only other files
 * need them, so they are looked for only when relocatable code asks.
 */
public final class InstantiatedMembers {
  private record Request(Decl declaration, Scope scope) {}

  private final DeclarationContext sema;
  private final List<Request> requests = new ArrayList<>(0);

  InstantiatedMembers(DeclarationContext sema) {
    this.sema = sema;
  }

  void note(Decl declaration, Scope scope) {
    requests.add(new Request(declaration, scope));
  }

  public List<SourceFunction> all() {
    List<SourceFunction> functions = new ArrayList<>();
    for (Request request : requests) {
      try {
        add(request.declaration(), request.scope(), functions);
      } catch (SemanticError _) {
        // The class is the host's; if device code needs it, the link says what is missing.
      }
    }
    functions.removeIf(
        function -> function.target == Function.Target.HOST || !function.isDefined());
    return functions;
  }

  private void add(Decl declaration, Scope scope, List<SourceFunction> functions) {
    if (declaration instanceof Decl.Class syntax) {
      Type type = sema.types.resolve(new TypeExpr.Named(syntax.span(), syntax.name()), scope);
      if (type instanceof SourceClass owner) addMembers(owner, functions);
    } else if (declaration instanceof Decl.Function syntax
        && sema.lookup.qualifier(syntax.name(), scope) instanceof SourceClass owner
        && owner.tryComplete()) {
      var wanted = sema.types.signature(syntax.type(), owner.scope(), owner).type();
      for (SourceFunction function : namedBy(syntax, owner)) {
        if (function.type.hasSameParameters(wanted)) functions.add(function);
      }
    }
  }

  private void addMembers(SourceClass owner, List<SourceFunction> functions) {
    if (!owner.tryComplete()) return;
    for (Decl member :
        Objects.requireNonNull(Objects.requireNonNull(owner.definition).syntax().members())) {
      if (member instanceof Decl.Function syntax
          && syntax.definition() != Decl.Definition.DEFAULTED
          && sema.declarations.concernsDevice(syntax)) {
        for (SourceFunction function : namedBy(syntax, owner)) {
          if (function.declarations.getFirst().syntax() == syntax) functions.add(function);
        }
      } else if (member instanceof Decl.Class nested && nested.members() != null) {
        for (Meaning meaning : owner.scope().find(nested.name().text(), Scope.EVERYWHERE)) {
          if (meaning instanceof SourceClass inner) addMembers(inner, functions);
        }
      }
    }
  }

  private List<SourceFunction> namedBy(Decl.Function syntax, SourceClass owner) {
    owner.scope().find(syntax.name().text(), Scope.EVERYWHERE);
    List<SourceFunction> functions = new ArrayList<>();
    for (Meaning meaning : sema.functions.earlier(syntax, owner.scope())) {
      if (meaning instanceof SourceFunction function && !function.declarations.isEmpty()) {
        functions.add(function);
      }
    }
    return functions;
  }
}
