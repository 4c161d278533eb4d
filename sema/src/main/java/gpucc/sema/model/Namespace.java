package gpucc.sema.model;

import gpucc.frontend.source.Span;
import org.jspecify.annotations.Nullable;

/** A namespace. The global one has no parent; it and unnamed ones have an empty name. */
public final class Namespace extends Entity {
  public boolean isInline;

  public Namespace(String name, @Nullable Namespace parent, Span span) {
    super(name, parent, span);
  }
}
