package gpucc.sema.lookup;

import gpucc.frontend.ast.Name;
import gpucc.frontend.source.Span;
import gpucc.sema.model.Function;
import gpucc.sema.model.FunctionType;
import gpucc.sema.model.Meaning;
import gpucc.sema.model.Namespace;
import gpucc.sema.scope.Scope;
import gpucc.sema.scope.SemanticError;
import gpucc.sema.scope.SourceClass;
import gpucc.sema.scope.SourceFunction;
import org.jspecify.annotations.Nullable;

/**
 * Incomplete classes in place of the types that only the host knows, so that a kernel template can
 * pass pointers to them around. That is safe only while every specialization and overload could be
 * read, since one that could not may be the very one that the host chooses for such a type.
 */
public final class StandIns {
  private final LookupContext sema;
  private boolean isInUse;
  private @Nullable SemanticError lost;

  StandIns(LookupContext sema) {
    this.sema = sema;
  }

  /** The class of this name, which a later {@code struct NAME} also means; null if unsafe. */
  public @Nullable SourceClass of(Namespace namespace, String name, Span span) {
    Scope home = sema.unit.scopeOf(namespace);
    for (Meaning meaning : home.declared(name)) {
      if (meaning instanceof SourceClass known) return known;
    }
    if (lost != null) return null;
    SourceClass type = new SourceClass(sema, name, home, span);
    type.isStandIn = true;
    home.add(name, type);
    isInUse = true;
    return type;
  }

  /** Declares a function of the host's headers, which device code can name and never call. */
  public void declareFunction(Name name, FunctionType type) {
    Scope home = sema.global;
    SourceFunction function =
        new SourceFunction(
            sema, Function.Kind.FREE, name.text(), home.owner, home, name.span(), type);
    function.isExternC = true;
    home.add(name.text(), function);
  }

  /** Notes the error of a specialization or overload that could not be read. */
  public void noteLost(SemanticError error) {
    if (isInUse) sema.unit.report(error);
    lost = error;
  }
}
