package gpucc.sema.model;

/** A pointer to an object or a function. */
public record PointerType(Type pointee) implements Type {
  @Override
  public boolean equals(Object other) {
    return other instanceof PointerType that && pointee.equals(that.pointee);
  }

  @Override
  public int hashCode() {
    return pointee.hashCode() * 31 + 101;
  }

  @Override
  public String toString() {
    return TypePrinter.print(this);
  }
}
