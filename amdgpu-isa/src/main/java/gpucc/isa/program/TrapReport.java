package gpucc.isa.program;

import java.nio.ByteBuffer;
import java.util.List;

/**
 * The variable through which a runtime learns of traps, since ROCm ends the process at a hardware
 * trap. Only a program that can trap has it: {@code {u64 address; u32 end_quietly; u32 unused}},
 * all zero at first. If {@code address} is set, a trap stores 1 to the word of its {@link Kind}
 * there. If {@code end_quietly} is set, the wave then ends instead of trapping.
 */
public final class TrapReport {
  public static final String SYMBOL = "__gpucc_trap_report";

  private static final int BYTES = 16;

  /** Why a wave stopped, in the order of the words at {@code address}. */
  public enum Kind {
    TRAP,
    STACK_OVERFLOW;

    public int offset() {
      return Integer.BYTES * ordinal();
    }
  }

  private TrapReport() {}

  public static Variable variable() {
    return new Variable(SYMBOL, BYTES, Long.BYTES, ByteBuffer.allocate(0), List.of(), false, true);
  }
}
