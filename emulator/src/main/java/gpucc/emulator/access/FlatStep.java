package gpucc.emulator.access;

import gpucc.emulator.DeviceFault;
import gpucc.emulator.fusion.Fusable;
import gpucc.emulator.fusion.LaneCode;
import gpucc.emulator.fusion.Value;
import gpucc.emulator.lanes.Lane64;
import gpucc.emulator.scalar.ScalarSource;
import gpucc.emulator.wave.AccessKind;
import gpucc.emulator.wave.Lds;
import gpucc.emulator.wave.Scratch;
import gpucc.emulator.wave.Wave;
import gpucc.emulator.wave.WaveFault;
import gpucc.isa.Family;
import gpucc.isa.Feature;
import gpucc.isa.Format;
import gpucc.isa.Generation;
import gpucc.isa.Instruction;
import gpucc.isa.Modifiers;
import gpucc.isa.Register;
import gpucc.isa.Target;
import java.util.Arrays;

/** A flat, global or scratch instruction. */
final class FlatStep implements Fusable {
  private static final int SCRATCH_WINDOW_SHIFT = 58;
  private static final int SCRATCH_LANE_SHIFT = 52;

  private final Format format;
  private final Target target;
  private final Transfer transfer;
  private final LdsSpace lds;
  private final ScalarSource base;
  private final int register;
  private final int registers;
  private final int offset;
  private final int scale;

  /** All ones where a 32-bit vector offset is signed, else 32 of them. */
  private final long extension;

  private final boolean scratchIsGlobal;

  FlatStep(Instruction instruction, Target target, long address) {
    this.format = instruction.opcode().format();
    this.target = target;
    transfer = Transfers.ofVectorMemory(instruction, target, address);
    lds = new LdsSpace(target);
    base = ScalarSource.of(instruction.source(1));
    register = instruction.source(0) instanceof Register given ? given.index() : 0;
    registers = instruction.source(0) instanceof Register given ? given.count() : 0;
    offset = instruction.modifiers().offset();
    scale = instruction.modifiers().has(Modifiers.SCALE_OFFSET) ? transfer.bytes() : 1;
    scratchIsGlobal = target.family() == Family.GFX1250;
    extension = scratchIsGlobal ? -1 : 0xffffffffL;
  }

  @Override
  public void run(Wave wave) {
    long lanes = wave.exec();
    computeAddresses(wave);
    wave.hadEffect |= transfer.kind() == AccessKind.WRITE && lanes != 0;
    if (format == Format.GLOBAL) {
      GlobalSpace.INSTANCE.transfer(wave, transfer, lanes);
    } else if (format == Format.SCRATCH) {
      transferPrivate(wave, lanes);
    } else {
      transferByAperture(wave, lanes);
    }
  }

  @Override
  public void describe(LaneCode code) {
    if (format != Format.GLOBAL) {
      code.refuse();
      return;
    }
    Value vector = registers == 0 ? Value.ZERO : code.vgpr(register);
    if (registers == 2) vector = code.join(vector, code.vgpr(register + 1));
    long kept = extension;
    int factor = scale;
    Lane64 sum =
        registers == 2 ? (a, b, c) -> a + b + c : (a, b, c) -> ((int) a & kept) * factor + b + c;
    Value address = code.wide(sum, vector, code.scalar(base), code.constant(offset));
    FusedTransfers.global(code, transfer, address);
  }

  private void computeAddresses(Wave wave) {
    long[] addresses = wave.workspace.addresses;
    long start = base.read(wave) + offset;
    if (registers == 0) {
      Arrays.fill(addresses, start);
      return;
    }
    int[] low = wave.vgprs[register];
    if (registers == 2) {
      int[] high = wave.vgprs[register + 1];
      for (int i = 0; i < low.length; i++) addresses[i] = Wave.join(low[i], high[i]) + start;
    } else if (scale == 1) {
      for (int i = 0; i < low.length; i++) addresses[i] = (low[i] & extension) + start;
    } else {
      for (int i = 0; i < low.length; i++) addresses[i] = (low[i] & extension) * scale + start;
    }
  }

  /** Hardware picks the aperture before it adds the immediate offset. */
  private void transferByAperture(Wave wave, long lanes) {
    long[] addresses = wave.workspace.addresses;
    long shared = 0;
    long own = 0;
    for (long rest = lanes; rest != 0; rest &= rest - 1) {
      int lane = Long.numberOfTrailingZeros(rest);
      long address = addresses[lane] - offset;
      if (address >>> 32 == Lds.APERTURE) {
        shared |= 1L << lane;
      } else if (isPrivate(address, lane)) {
        own |= 1L << lane;
      }
    }
    if (shared != 0) lds.transfer(wave, transfer, shared);
    if (own != 0) {
      if (transfer.kind() == AccessKind.ATOMIC) {
        throw new WaveFault(
            DeviceFault.Kind.ILLEGAL_ADDRESS,
            Long.numberOfTrailingZeros(own),
            "atomic update of private memory, which hardware ignores");
      }
      transferPrivate(wave, own);
    }
    GlobalSpace.INSTANCE.transfer(wave, transfer, lanes & ~shared & ~own);
    wave.flatSpaces =
        (shared != 0 ? Wave.FLAT_REACHED_LDS : 0)
            | (shared != lanes || lanes == 0 ? Wave.FLAT_REACHED_MEMORY : 0);
  }

  private boolean isPrivate(long address, int lane) {
    if (!scratchIsGlobal) return address >>> 32 == Scratch.APERTURE;
    return address >>> SCRATCH_WINDOW_SHIFT == Scratch.GLOBAL_BASE >>> SCRATCH_WINDOW_SHIFT
        && ((address >>> SCRATCH_LANE_SHIFT) & 31) == lane;
  }

  private void transferPrivate(Wave wave, long lanes) {
    if (lanes != 0 && !flatScratchIsSetUp(wave)) {
      throw WaveFault.illegal("private memory is accessed, but flat_scratch is not set up");
    }
    PrivateSpace.INSTANCE.transfer(wave, transfer, lanes);
  }

  private boolean flatScratchIsSetUp(Wave wave) {
    if (target.has(Feature.ARCHITECTED_FLAT_SCRATCH)) return true;
    long expected = wave.scratch.base();
    if (target.atLeast(Generation.GFX10)) return wave.pair(Wave.FLAT_SCRATCH) == expected;
    int first = Register.FLAT_SCRATCH.index();
    if (target.atLeast(Generation.GFX9)) return wave.pair(first) == expected;
    return wave.sgprs[first + 1] == (int) expected >>> 8;
  }
}
