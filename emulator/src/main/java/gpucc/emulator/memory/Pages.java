package gpucc.emulator.memory;

/**
 * Memory straight from the operating system. An arena would write zeros to every page of a large
 * allocation; these cost nothing until they are touched, and then come as huge pages.
 */
public final class Pages {
  public static final int SIZE = 4096;

  // Protections.
  public static final int NO_ACCESS = 0;
  public static final int READ_ONLY = 1;
  public static final int READ_AND_WRITE = 3;

  private static final long PRIVATE_AND_ANONYMOUS = 0x22;
  private static final long ADVICE_HUGE_PAGES = 14;

  private Pages() {}

  static long map(long size) {
    long address = NativeCall.named("mmap", 0, size, READ_AND_WRITE, PRIVATE_AND_ANONYMOUS, -1, 0);
    if (address == -1) throw new OutOfMemoryError("cannot map " + size + " bytes");
    NativeCall.named("madvise", address, size, ADVICE_HUGE_PAGES);
    return address;
  }

  public static void protect(long address, long size, int protection) {
    NativeCall.named("mprotect", address, size, protection);
  }

  static void unmap(long address, long size) {
    NativeCall.named("munmap", address, size);
  }
}
