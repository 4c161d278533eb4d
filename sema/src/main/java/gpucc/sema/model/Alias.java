package gpucc.sema.model;

import gpucc.frontend.source.Span;
import org.jspecify.annotations.Nullable;

/** A typedef or alias declaration. */
public final class Alias extends Entity {
  public final Type type;

  /** The alignment that an attribute of the typedef asks for, or 0. */
  public int alignment;

  /** Whether its type was written in terms of a template's parameters. */
  public boolean isDependent;

  /** The access qualifier of an OpenCL image that the typedef includes, or empty. */
  public String access = "";

  public Alias(String name, @Nullable Entity parent, Span span, Type type) {
    super(name, parent, span);
    this.type = type;
  }
}
