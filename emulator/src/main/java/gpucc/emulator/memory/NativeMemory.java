package gpucc.emulator.memory;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_SHORT_UNALIGNED;

import java.lang.foreign.MemorySegment;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;

/** Unchecked access to this process's memory. Callers check addresses against the allocations. */
public final class NativeMemory {
  @SuppressWarnings("restricted") // Device pointers are plain addresses of this process.
  private static final MemorySegment ALL = MemorySegment.NULL.reinterpret(Long.MAX_VALUE);

  /** Apart, so that programs without atomics do not pay for the handles' start-up. */
  private static final class Atomics {
    static final VarHandle INT = JAVA_INT.varHandle();
    static final VarHandle LONG = JAVA_LONG.varHandle();
  }

  private NativeMemory() {}

  public static int getInt(long address) {
    return ALL.get(JAVA_INT_UNALIGNED, address);
  }

  public static long getLong(long address) {
    return ALL.get(JAVA_LONG_UNALIGNED, address);
  }

  /** Reads 1, 2 or 4 bytes, zero-extended. */
  public static int get(long address, int bytes) {
    if (bytes == 4) return getInt(address);
    if (bytes == 1) return ALL.get(JAVA_BYTE, address) & 0xff;
    return ALL.get(JAVA_SHORT_UNALIGNED, address) & 0xffff;
  }

  public static void putInt(long address, int value) {
    ALL.set(JAVA_INT_UNALIGNED, address, value);
  }

  public static void putLong(long address, long value) {
    ALL.set(JAVA_LONG_UNALIGNED, address, value);
  }

  /** Writes the low 1, 2 or 4 bytes of {@code value}. */
  public static void put(long address, int bytes, int value) {
    if (bytes == 4) {
      putInt(address, value);
    } else if (bytes == 1) {
      ALL.set(JAVA_BYTE, address, (byte) value);
    } else {
      ALL.set(JAVA_SHORT_UNALIGNED, address, (short) value);
    }
  }

  /** Repeats the low {@code unit} bytes of {@code value} over a multiple of that many bytes. */
  public static void fill(long address, long bytes, int unit, int value) {
    if (unit == 1) {
      ALL.asSlice(address, bytes).fill((byte) value);
    } else if (bytes > 0) {
      put(address, unit, value);
      for (long done = unit; done < bytes; done *= 2) {
        copy(address + done, address, Math.min(done, bytes - done));
      }
    }
  }

  public static void copy(long to, long from, long bytes) {
    MemorySegment.copy(ALL, from, ALL, to, bytes);
  }

  /** Memory whose size only its own contents tell. */
  public static ByteBuffer unbounded(long address) {
    return ALL.asSlice(address, Integer.MAX_VALUE - 8).asByteBuffer();
  }

  /** Atomically replaces 4 or 8 aligned bytes if they hold {@code expected}. */
  public static boolean compareAndSet(long address, int bytes, long expected, long value) {
    return bytes == 4
        ? (boolean) Atomics.INT.compareAndSet(ALL, address, (int) expected, (int) value)
        : (boolean) Atomics.LONG.compareAndSet(ALL, address, expected, value);
  }

  public static void read(long address, int[] words, int count) {
    MemorySegment.copy(ALL, JAVA_INT_UNALIGNED, address, words, 0, count);
  }

  public static byte[] read(long address, int count) {
    byte[] bytes = new byte[count];
    MemorySegment.copy(ALL, JAVA_BYTE, address, bytes, 0, count);
    return bytes;
  }

  public static void write(long address, int[] words, int count) {
    MemorySegment.copy(words, 0, ALL, JAVA_INT_UNALIGNED, address, count);
  }

  public static void write(long address, byte[] bytes) {
    MemorySegment.copy(bytes, 0, ALL, JAVA_BYTE, address, bytes.length);
  }
}
