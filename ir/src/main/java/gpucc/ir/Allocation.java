package gpucc.ir;

/** The private memory that an {@link Op#ALLOCA} reserves. */
public record Allocation(Type type, int alignment) implements Detail {
  public long size() {
    return type.size();
  }
}
