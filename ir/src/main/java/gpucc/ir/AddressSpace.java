package gpucc.ir;

/** The numbers of amdgcn's address spaces. */
public final class AddressSpace {
  public static final int FLAT = 0;
  public static final int GLOBAL = 1;
  public static final int REGION = 2;
  public static final int LOCAL = 3;
  public static final int CONSTANT = 4;
  public static final int PRIVATE = 5;
  public static final int CONSTANT_32BIT = 6;

  private AddressSpace() {}

  public static int pointerBits(int space) {
    return space == LOCAL || space == PRIVATE || space == REGION || space == CONSTANT_32BIT
        ? 32
        : 64;
  }

  /** The bits that a flat null pointer has once it is cast to the space. */
  public static long nullBits(int space) {
    return space == LOCAL || space == PRIVATE || space == REGION ? -1 : 0;
  }

  /** Whether some byte can be reached through both spaces. */
  public static boolean overlap(int first, int second) {
    return first == second
        || first == FLAT
        || second == FLAT
        || (isDeviceMemory(first) && isDeviceMemory(second));
  }

  private static boolean isDeviceMemory(int space) {
    return space == GLOBAL || space == CONSTANT || space == CONSTANT_32BIT;
  }
}
