package gpucc.sema.scope;

import gpucc.sema.Language;
import org.jspecify.annotations.Nullable;

/**
 * An analysis of one file from one viewpoint, which never changes. Each package extends the context
 * of the one below with its own parts, and so can name no part above it.
 */
public abstract class Context {

  public final Unit unit;
  public final Language language;
  public final Scope global;

  /** It has no viewpoint, so a definition means the same whoever asks for it first. */
  public final Definitions definitions;

  /** Where the conversions and calls that are being built stand; null while they are only tried. */
  public final @Nullable Scope viewer;

  public final Classes classes = new Classes(this);

  /** {@code root} is the context without a viewpoint, or null if this is it. */
  protected Context(Unit unit, @Nullable Context root, @Nullable Scope viewer) {
    this.unit = unit;
    this.language = unit.language;
    this.global = unit.global;
    this.viewer = viewer;
    this.definitions = root == null ? newDefinitions() : root.definitions;
  }

  protected abstract Definitions newDefinitions();

  public abstract Context viewedFrom(@Nullable Scope scope);

  public abstract SyntaxReader reader();

  /**
   * Whether what compilers tolerate elsewhere must be an error, since it decides a substitution.
   */
  public boolean isStrict() {
    return viewer != null && viewer.isSubstitution;
  }
}
