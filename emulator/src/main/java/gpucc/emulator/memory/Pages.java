package gpucc.emulator.memory;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.invoke.MethodHandle;

/**
 * Large allocations, straight from the operating system. An arena would write zeros to every page;
 * these cost nothing until they are touched, and then come as huge pages.
 */
final class Pages {
  private static final long READ_AND_WRITE = 3;
  private static final long PRIVATE_AND_ANONYMOUS = 0x22;
  private static final long ADVICE_HUGE_PAGES = 14;

  /** Calls any function of up to six integers, so that only one signature has to be linked. */
  @SuppressWarnings("restricted")
  private static final MethodHandle CALL =
      Linker.nativeLinker()
          .downcallHandle(
              FunctionDescriptor.of(
                  JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG));

  private Pages() {}

  static long map(long size) {
    long address = call("mmap", 0, size, READ_AND_WRITE, PRIVATE_AND_ANONYMOUS);
    if (address == -1) throw new OutOfMemoryError("cannot map " + size + " bytes");
    call("madvise", address, size, ADVICE_HUGE_PAGES, 0);
    return address;
  }

  static void unmap(long address, long size) {
    call("munmap", address, size, 0, 0);
  }

  private static long call(String name, long address, long size, long third, long fourth) {
    try {
      return (long)
          CALL.invokeExact(
              Linker.nativeLinker().defaultLookup().findOrThrow(name),
              address,
              size,
              third,
              fourth,
              -1L,
              0L);
    } catch (Throwable e) {
      throw new IllegalStateException("cannot call " + name, e);
    }
  }
}
