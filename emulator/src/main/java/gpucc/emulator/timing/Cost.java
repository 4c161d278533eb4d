package gpucc.emulator.timing;

import gpucc.emulator.check.AluWait;
import gpucc.emulator.check.Counter;
import gpucc.emulator.decode.Category;
import gpucc.emulator.decode.Located;
import gpucc.emulator.decode.RegisterSet;
import gpucc.isa.Family;
import gpucc.isa.Format;
import gpucc.isa.Generation;
import gpucc.isa.Matrix;
import gpucc.isa.Opcode;
import gpucc.isa.Operand;
import gpucc.isa.OperandType;
import gpucc.isa.Register;
import gpucc.isa.Target;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The time that one instruction takes, in cycles. Before gfx10 a wave issues every fourth cycle and
 * a vector instruction is over when the next may issue; from gfx10 it issues every cycle, and a
 * dependent instruction waits for the pipeline. {@link Traffic} adds what depends on addresses.
 */
public final class Cost {
  static final int MEMORY_BYTES_PER_CYCLE = 64;

  /** How much sooner a load returns if the first cache has it all. */
  static final int SAVED_BY_HIT = 200;

  private static final int MEMORY_LATENCY = 320;
  private static final int LDS_LATENCY = 64;
  private static final int SCALAR_LOAD_LATENCY = 40;
  private static final int VECTOR_PIPELINE = 4;
  private static final int LDS_BYTES_PER_CYCLE = 128;

  final Unit unit;

  /** How long the unit is taken. */
  final int busy;

  /** How long until the wave issues again. */
  final int issue;

  /** How long until the result is there. */
  final int latency;

  /** Places of a {@link RegisterSet}; memory results are timed by their waits. */
  final int[] reads;

  final int[] writes;
  final @Nullable Counter counter;

  /** For a wait: by counter, how many instructions may stay outstanding. */
  final int @Nullable [] allowed;

  final boolean arrivesAtBarrier;

  /** The immediate of {@code s_delay_alu}; -1 for other instructions. */
  final int delay;

  /** Whether it waits until the vector pipelines are empty. */
  final boolean drains;

  /** From gfx11, waiting for a source holds up the other waves of the SIMD too. */
  final boolean stallsInUnit;

  public Cost(Located located, Target target) {
    boolean everyCycle = target.atLeast(Generation.GFX10);
    int slot = everyCycle ? 1 : 4;
    counter = Counter.of(located, target);
    reads = (located.isMatrix() ? awaitedByMatrix(located) : located.reads).places();
    writes = counter == null ? located.writes.places() : new int[0];
    allowed = located.is(Category.WAIT) ? allowed(located, target) : null;
    arrivesAtBarrier =
        located.opcode == Opcode.S_BARRIER || located.opcode == Opcode.S_BARRIER_WAIT;
    delay = located.opcode == Opcode.S_DELAY_ALU ? located.instruction.immediate() & 0xffff : -1;
    drains = AluWait.VA_VDST.isDrainedBy(located);
    stallsInUnit = located.is(Category.VALU) && target.atLeast(Generation.GFX11);
    int bytes = 4 * target.waveSize() * dataWords(located);
    switch (located.category) {
      case VALU -> {
        boolean beside = everyCycle && located.isTranscendental() && !usesDoubles(located);
        boolean mfma = located.opcode.format() == Format.MFMA;
        unit = mfma ? Unit.MATRIX : beside ? Unit.TRANSCENDENTAL : Unit.VECTOR;
        busy =
            located.isMatrix()
                ? located.opcode.matrix().passes(target.family()) * Matrix.PASS_CYCLES
                : passes(located, target) * (everyCycle ? target.waveSize() / 32 : 4);
        issue = beside || (mfma && located.opcode.matrix().isXdl(target.family())) ? slot : busy;
        int permute = located.instruction.modifiers().dpp() == null ? 0 : 1;
        latency = everyCycle ? busy + VECTOR_PIPELINE + permute : busy;
      }
      case VMEM -> {
        unit = Unit.MEMORY;
        busy = bytes / MEMORY_BYTES_PER_CYCLE;
        issue = slot;
        latency = MEMORY_LATENCY + busy;
      }
      case LDS -> {
        unit = Unit.LDS;
        busy = bytes / LDS_BYTES_PER_CYCLE;
        issue = slot;
        latency = LDS_LATENCY + busy;
      }
      default -> {
        unit = Unit.SCALAR;
        busy = located.is(Category.WAIT) ? 0 : 1;
        issue = slot * slots(located);
        latency = counter == null ? Math.max(slot, 2) : SCALAR_LOAD_LATENCY;
      }
    }
  }

  /** A sum that stays in its registers is forwarded from one matrix instruction to the next. */
  private static RegisterSet awaitedByMatrix(Located located) {
    RegisterSet awaited = new RegisterSet();
    for (Operand source : located.instruction.sources()) {
      if (source instanceof Register register && !source.equals(located.instruction.result(0))) {
        awaited.addAll(RegisterSet.of(register));
      }
    }
    return awaited;
  }

  private static int slots(Located located) {
    return located.opcode == Opcode.S_NOP ? (located.instruction.immediate() & 15) + 1 : 1;
  }

  /** How many times slower than a float addition a vector instruction is. */
  private static int passes(Located located, Target target) {
    Family family = target.family();
    boolean datacenter = family.within(Family.GFX90A, Family.GFX950) || family == Family.GFX1250;
    if (usesDoubles(located)) {
      int rate = target.atLeast(Generation.GFX11) ? 32 : 16;
      if (family.within(Family.GFX906, Family.GFX908)) rate = 2;
      if (datacenter) rate = 1;
      return located.isTranscendental() ? Math.max(4 * Math.min(rate, 4), rate) : rate;
    }
    if (located.isTranscendental()) return 4;
    if (datacenter) return 1;
    String name = located.opcode.name();
    boolean multiplies =
        name.equals("V_MUL_LO_U32")
            || (name.startsWith("V_MUL_HI") && name.endsWith("32"))
            || name.startsWith("V_MAD_U64")
            || name.startsWith("V_MAD_I64");
    if (multiplies) return 4;
    return name.endsWith("64") ? 2 : 1;
  }

  private static boolean usesDoubles(Located located) {
    return located.opcode.sources().contains(OperandType.F64)
        || located.opcode.results().contains(OperandType.F64);
  }

  private static int dataWords(Located located) {
    List<Operand> results = located.instruction.results();
    List<Operand> sources = located.instruction.sources();
    if (!results.isEmpty()) return results.getFirst() instanceof Register data ? data.count() : 0;
    int words = !sources.isEmpty() && sources.getLast() instanceof Register data ? data.count() : 0;
    return located.opcode.hasTwoOffsets() ? 2 * words : words;
  }

  private static int[] allowed(Located located, Target target) {
    int[] counts = new int[Counter.values().length];
    for (Counter counter : Counter.values()) {
      counts[counter.ordinal()] = counter.allowedBy(located, target);
    }
    return counts;
  }
}
