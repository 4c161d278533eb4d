package gpucc.sema.model;

import gpucc.frontend.source.Span;

/** A named constant of an enumeration. */
public final class Enumerator extends Entity {
  /** The enumeration, or an integer type until the closing brace. */
  public Type type;

  public final long value;

  public Enumerator(String name, EnumType parent, Span span, Type type, long value) {
    super(name, parent, span);
    this.type = type;
    this.value = value;
  }
}
