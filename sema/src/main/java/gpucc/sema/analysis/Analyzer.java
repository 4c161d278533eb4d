package gpucc.sema.analysis;

import gpucc.frontend.ast.SyntaxTree;
import gpucc.frontend.diagnostics.Diagnostics;
import gpucc.sema.Language;
import gpucc.sema.overload.Extensions;
import gpucc.sema.scope.Definitions;
import gpucc.sema.scope.Scope;
import gpucc.sema.scope.SyntaxReader;
import gpucc.sema.scope.Unit;
import gpucc.sema.statement.StatementContext;
import gpucc.sema.template.Converter;
import org.jspecify.annotations.Nullable;

/** The whole context, which ties the layers together. */
final class Analyzer extends StatementContext {

  private final Analyzer root;
  private final Recursion recursion = new Recursion(this);

  Analyzer(SyntaxTree tree, Language language, Diagnostics diagnostics) {
    super(new Unit(tree, language, diagnostics), null, null);
    root = this;
  }

  private Analyzer(Analyzer root, Scope viewer) {
    super(root.unit, root, viewer);
    this.root = root;
  }

  @Override
  public Analyzer viewedFrom(@Nullable Scope scope) {
    if (scope == null) return root;
    return scope.viewpoint() == viewer ? this : new Analyzer(root, scope.viewpoint());
  }

  @Override
  protected Definitions newDefinitions() {
    return new Recursion(this);
  }

  @Override
  public SyntaxReader reader() {
    return recursion;
  }

  @Override
  public Converter converter() {
    return recursion;
  }

  @Override
  public Extensions extensions() {
    return recursion;
  }
}
