package gpucc.sema.model;

/** An array, whose length may be {@link #UNKNOWN}. */
public record ArrayType(Type element, long length) implements Type {
  public static final long UNKNOWN = -1;

  @Override
  public boolean equals(Object other) {
    return other instanceof ArrayType that && length == that.length && element.equals(that.element);
  }

  @Override
  public int hashCode() {
    return element.hashCode() * 37 + Long.hashCode(length);
  }

  @Override
  public String toString() {
    return TypePrinter.print(this);
  }
}
