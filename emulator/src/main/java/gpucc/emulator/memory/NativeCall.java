package gpucc.emulator.memory;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.util.Arrays;

/**
 * Calls C functions of up to six integers or pointers. Linking is slow, so all share a signature.
 */
public final class NativeCall {
  @SuppressWarnings("restricted") // A function ignores the registers that it has no parameters for.
  private static final MethodHandle CALL =
      Linker.nativeLinker()
          .downcallHandle(
              FunctionDescriptor.of(
                  JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG));

  private NativeCall() {}

  /** Calls a function of the C library. */
  static long named(String name, long... arguments) {
    return at(Linker.nativeLinker().defaultLookup().findOrThrow(name).address(), arguments);
  }

  public static long at(long function, long... arguments) {
    long[] a = Arrays.copyOf(arguments, 6);
    try {
      return (long)
          CALL.invokeExact(MemorySegment.ofAddress(function), a[0], a[1], a[2], a[3], a[4], a[5]);
    } catch (Throwable e) {
      throw new IllegalStateException("a native call failed", e);
    }
  }
}
