package gpucc.emulator;

/** A size or a position in three dimensions. */
public record Dim3(int x, int y, int z) {
  public static Dim3 of(int x) {
    return new Dim3(x, 1, 1);
  }

  /** The size along x, y or z, which are 0, 1 and 2. */
  public int along(int axis) {
    return axis == 0 ? x : axis == 1 ? y : z;
  }

  public long volume() {
    return (long) x * y * z;
  }

  /** The position of the {@code index}th element of a box of this size; x varies fastest. */
  public Dim3 position(long index) {
    return new Dim3((int) (index % x), (int) (index / x % y), (int) (index / x / y));
  }

  @Override
  public String toString() {
    return "(" + x + "," + y + "," + z + ")";
  }
}
