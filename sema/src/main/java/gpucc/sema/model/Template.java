package gpucc.sema.model;

import gpucc.frontend.source.Span;
import org.jspecify.annotations.Nullable;

/** A template of a class, function, variable or alias, or a concept. */
public abstract non-sealed class Template extends Entity {
  /** What the template makes. */
  public enum Kind {
    CLASS,
    FUNCTION,
    VARIABLE,
    ALIAS,
    CONCEPT
  }

  public final Kind kind;

  protected Template(Kind kind, String name, @Nullable Entity parent, Span span) {
    super(name, parent, span);
    this.kind = kind;
  }

  /** A function template's type in terms of {@link DependentType}s, as its mangling needs it. */
  public abstract FunctionType pattern();

  /** The position of the first parameter pack, or -1. */
  public abstract int packIndex();
}
