package gpucc.sema.model;

import gpucc.frontend.source.Span;

/** A non-static data member. An anonymous struct or union is a field without a name. */
public final class Field extends Entity {
  public static final int NOT_A_BIT_FIELD = -1;

  public final ClassType owner;
  public final Type type;

  /** The position in the owner's {@link ClassType#fields}. */
  public final int index;

  public int bitWidth = NOT_A_BIT_FIELD;

  /** The alignment that {@code alignas} or an attribute asks for, or 0. */
  public int alignment;

  /** The alignment that the typedef for its type asks for, which {@code decltype} keeps; or 0. */
  public int typedefAlignment;

  public boolean isPacked;
  public boolean isMutable;
  public boolean noUniqueAddress;

  public Field(String name, ClassType owner, Span span, Type type) {
    super(name, owner, span);
    this.owner = owner;
    this.type = type;
    this.index = owner.fields.size();
  }

  public boolean isBitField() {
    return bitWidth != NOT_A_BIT_FIELD;
  }

  /** An unnamed bit-field only pads: nothing initialises or copies it. */
  public boolean isPadding() {
    return isBitField() && name.isEmpty();
  }
}
