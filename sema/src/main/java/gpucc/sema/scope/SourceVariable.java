package gpucc.sema.scope;

import gpucc.frontend.ast.Initializer;
import gpucc.frontend.source.Span;
import gpucc.sema.model.Entity;
import gpucc.sema.model.Type;
import gpucc.sema.model.Variable;
import gpucc.sema.tree.Typed;
import org.jspecify.annotations.Nullable;

/** A variable of a namespace or class. Its initialiser is analysed when first needed. */
public final class SourceVariable extends Variable {
  /** An initialiser that has not been analysed, and its scope; no syntax means default. */
  public record Source(@Nullable Initializer syntax, Scope scope) {}

  private final Context sema;
  public @Nullable Source source;
  public @Nullable SemanticError error;
  private boolean isAnalysed;

  public SourceVariable(Context sema, String name, Entity parent, Span span, Type type) {
    super(name, parent, span, type, Storage.STATIC);
    this.sema = sema.viewedFrom(null);
  }

  @Override
  public @Nullable Typed initializer() {
    if (!isAnalysed) {
      isAnalysed = true;
      try {
        sema.definitions.analyseInitializer(this);
      } catch (SemanticError failure) {
        error = failure.hardened();
      }
    }
    if (error != null) sema.unit.lastFailure = error;
    return super.initializer();
  }

  /** A variable with no initialiser in sight would otherwise read as zero. */
  @Override
  public boolean isUsableInConstants() {
    return super.isUsableInConstants() && initializer() != null;
  }
}
