package gpucc.sema.model;

/**
 * A vector of the compiler: {@code ext_vector_type} and OpenCL's are {@code extended}, {@code
 * vector_size} is not. Three elements take the room of four. CUDA's {@code float4} is a class.
 */
public record VectorType(Primitive element, int length, boolean extended) implements Type {
  @Override
  public boolean equals(Object other) {
    return other instanceof VectorType that
        && element == that.element
        && length == that.length
        && extended == that.extended;
  }

  @Override
  public int hashCode() {
    return element.hashCode() * 41 + length;
  }

  @Override
  public String toString() {
    return TypePrinter.print(this);
  }
}
