package gpucc.sema.analysis;

import gpucc.frontend.ast.Initializer;
import gpucc.frontend.source.Span;
import gpucc.sema.model.Entity;
import gpucc.sema.model.Type;
import gpucc.sema.model.Variable;
import gpucc.sema.tree.Typed;
import org.jspecify.annotations.Nullable;

/** A variable of a namespace or class. Its initialiser is analysed when first needed. */
final class SourceVariable extends Variable {
  /** An initialiser that has not been analysed, and its scope; no syntax means default. */
  record Source(@Nullable Initializer syntax, Scope scope) {}

  private final Analyzer sema;
  @Nullable Source source;
  @Nullable SemanticError error;
  private boolean isAnalysed;

  SourceVariable(Analyzer sema, String name, Entity parent, Span span, Type type) {
    super(name, parent, span, type, Storage.STATIC);
    this.sema = sema;
  }

  @Override
  public @Nullable Typed initializer() {
    if (!isAnalysed) {
      isAnalysed = true;
      try {
        sema.variables.analyseInitializer(this);
      } catch (SemanticError failure) {
        error = failure.hardened();
      }
    }
    if (error != null) sema.constants.lastFailure = error;
    return super.initializer();
  }

  /** A variable with no initialiser in sight would otherwise read as zero. */
  @Override
  public boolean isUsableInConstants() {
    return super.isUsableInConstants() && initializer() != null;
  }
}
