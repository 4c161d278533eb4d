package gpucc.emulator.memory;

/**
 * Large allocations, straight from the operating system. An arena would write zeros to every page;
 * these cost nothing until they are touched, and then come as huge pages.
 */
final class Pages {
  private static final long READ_AND_WRITE = 3;
  private static final long PRIVATE_AND_ANONYMOUS = 0x22;
  private static final long ADVICE_HUGE_PAGES = 14;

  private Pages() {}

  static long map(long size) {
    long address = NativeCall.named("mmap", 0, size, READ_AND_WRITE, PRIVATE_AND_ANONYMOUS, -1, 0);
    if (address == -1) throw new OutOfMemoryError("cannot map " + size + " bytes");
    NativeCall.named("madvise", address, size, ADVICE_HUGE_PAGES);
    return address;
  }

  static void unmap(long address, long size) {
    NativeCall.named("munmap", address, size);
  }
}
