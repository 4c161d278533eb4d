package gpucc.sema.model;

import gpucc.frontend.source.Span;

/** An enumeration. An unnamed one takes the name of its first typedef. */
public final class EnumType extends Entity implements Type {
  public Primitive underlying = Primitive.UNSIGNED_INT;

  /** What an unscoped enumeration promotes to. */
  public Primitive promoted = Primitive.INT;

  public boolean isScoped;
  public boolean hasFixedType;

  public EnumType(String name, Entity parent, Span span) {
    super(name, parent, span);
  }
}
