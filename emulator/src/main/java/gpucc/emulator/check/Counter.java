package gpucc.emulator.check;

import gpucc.emulator.decode.Located;
import gpucc.isa.Format;
import gpucc.isa.Generation;
import gpucc.isa.Opcode;
import gpucc.isa.Target;
import gpucc.isa.WaitCounts;
import org.jspecify.annotations.Nullable;

/** The counters of outstanding memory instructions, under their gfx12 names. */
public enum Counter {
  /** {@code vmcnt} before gfx12; before gfx10 stores count here too. */
  LOAD,
  /** {@code vscnt} on gfx10 and gfx11. */
  STORE,
  /** {@code lgkmcnt} before gfx12, where scalar loads count here too. */
  DS,
  KM;

  /** The count of a wait that ignores a counter. */
  public static final int NO_WAIT = Integer.MAX_VALUE;

  /** The counter of an instruction; for a flat one, that of its access to global memory. */
  public static @Nullable Counter of(Located located, Target target) {
    Format format = located.opcode.format();
    String name = located.opcode.name();
    if (format == Format.DS) return DS;
    if (located.opcode == Opcode.GLOBAL_PREFETCH_B8) return null;
    if (format.isVectorMemory()) {
      boolean returns = !located.writes.isEmpty() || name.equals("GLOBAL_INV");
      return returns || !target.atLeast(Generation.GFX10) ? LOAD : STORE;
    }
    boolean scalar =
        format == Format.SMEM
            || name.startsWith("S_SENDMSG_RTN")
            || name.equals("S_GET_BARRIER_STATE");
    if (!scalar) return null;
    return target.atLeast(Generation.GFX12) ? KM : DS;
  }

  /** How many instructions on this counter a wait leaves outstanding. */
  public int allowedBy(Located wait, Target target) {
    String name = wait.opcode.name();
    if (name.equals("S_WAIT_IDLE")) return 0;
    if (!name.startsWith("S_WAIT")) return NO_WAIT;
    int bits = wait.instruction.immediate();
    return switch (name) {
      case "S_WAITCNT" -> {
        WaitCounts counts = WaitCounts.decode(bits, target);
        yield only(LOAD, counts.vm(), only(DS, counts.lgkm(), NO_WAIT));
      }
      case "S_WAITCNT_VMCNT", "S_WAIT_LOADCNT" -> only(LOAD, bits, NO_WAIT);
      case "S_WAITCNT_VSCNT", "S_WAIT_STORECNT" -> only(STORE, bits, NO_WAIT);
      case "S_WAITCNT_LGKMCNT", "S_WAIT_DSCNT" -> only(DS, bits, NO_WAIT);
      case "S_WAIT_KMCNT" -> only(KM, bits, NO_WAIT);
      case "S_WAIT_LOADCNT_DSCNT" -> only(LOAD, bits >> 8, only(DS, bits & 63, NO_WAIT));
      case "S_WAIT_STORECNT_DSCNT" -> only(STORE, bits >> 8, only(DS, bits & 63, NO_WAIT));
      default -> NO_WAIT;
    };
  }

  private int only(Counter counter, int count, int otherwise) {
    return this == counter ? count : otherwise;
  }

  /** The most that the counter holds. Hardware issues no more until one has returned. */
  public int capacity(Target target) {
    if (target.atLeast(Generation.GFX10)) return 63;
    return this == LOAD && target.atLeast(Generation.GFX9) ? 63 : 15;
  }

  String nameOn(Target target) {
    boolean split = target.atLeast(Generation.GFX12);
    return switch (this) {
      case LOAD -> split ? "loadcnt" : "vmcnt";
      case STORE -> split ? "storecnt" : "vscnt";
      case DS -> split ? "dscnt" : "lgkmcnt";
      case KM -> "kmcnt";
    };
  }
}
