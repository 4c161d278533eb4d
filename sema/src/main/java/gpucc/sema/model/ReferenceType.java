package gpucc.sema.model;

/** An lvalue or rvalue reference. No expression has such a type. */
public record ReferenceType(Type referent, boolean isRvalue) implements Type {
  /** A reference to {@code type}, collapsed if that is a reference already. */
  public static ReferenceType to(Type type, boolean isRvalue) {
    return type instanceof ReferenceType inner
        ? new ReferenceType(inner.referent, isRvalue && inner.isRvalue)
        : new ReferenceType(type, isRvalue);
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof ReferenceType that
        && isRvalue == that.isRvalue
        && referent.equals(that.referent);
  }

  @Override
  public int hashCode() {
    return referent.hashCode() * 31 + (isRvalue ? 103 : 107);
  }

  @Override
  public String toString() {
    return TypePrinter.print(this);
  }
}
