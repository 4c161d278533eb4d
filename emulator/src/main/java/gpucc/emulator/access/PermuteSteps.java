package gpucc.emulator.access;

import gpucc.emulator.wave.Step;
import gpucc.emulator.wave.Wave;
import gpucc.isa.Generation;
import gpucc.isa.Instruction;
import gpucc.isa.Target;
import java.util.Arrays;

/** The DS instructions that move data between lanes and touch no LDS. Inactive lanes give zero. */
final class PermuteSteps {
  private PermuteSteps() {}

  /** {@code ds_bpermute} gathers, and {@code ds_permute} scatters. */
  static Step permute(Instruction instruction, Target target, boolean gathers) {
    int addresses = Wave.indexOf(instruction.source(0));
    int data = Wave.indexOf(instruction.source(1));
    int result = Wave.indexOf(instruction.result(0));
    int offset = instruction.modifiers().offset();
    // gfx10 and gfx11 permute each half of a wave64 by itself.
    boolean halves = target.atLeast(Generation.GFX10) && !target.atLeast(Generation.GFX12);
    int span = (halves ? 32 : target.waveSize()) - 1;
    return wave -> {
      long lanes = wave.exec();
      int[] selectors = wave.vgprs[addresses];
      int[] values = wave.vgprs[data];
      int[] row = wave.workspace.rows[0];
      Arrays.fill(row, 0);
      for (long rest = lanes; rest != 0; rest &= rest - 1) {
        int i = Long.numberOfTrailingZeros(rest);
        int other = (i & ~span) | (((selectors[i] + offset) >> 2) & span);
        if (!gathers) {
          row[other] = values[i];
        } else if (((lanes >>> other) & 1) != 0) {
          row[i] = values[other];
        }
      }
      Wave.copyLanes(row, wave.vgprs[result], lanes);
    };
  }

  static Step swizzle(Instruction instruction, Target target) {
    int data = Wave.indexOf(instruction.source(0));
    int result = Wave.indexOf(instruction.result(0));
    int[] sourceLanes = new int[target.waveSize()];
    for (int i = 0; i < sourceLanes.length; i++) {
      sourceLanes[i] = (i & 32) | swizzled(instruction.modifiers().offset(), i & 31);
    }
    return wave -> {
      long lanes = wave.exec();
      int[] row = wave.workspace.rows[0];
      for (int i = 0; i < row.length; i++) {
        row[i] = ((lanes >>> sourceLanes[i]) & 1) != 0 ? wave.vgprs[data][sourceLanes[i]] : 0;
      }
      Wave.copyLanes(row, wave.vgprs[result], lanes);
    };
  }

  /** The pattern's top bits choose among FFT, rotate, quad and bit-mask modes. */
  private static int swizzled(int pattern, int lane) {
    int mask = pattern & 31;
    int second = (pattern >> 5) & 31;
    if (pattern >= 0xe000) {
      return (Integer.reverse(lane) >>> 27 >> Integer.bitCount(mask)) | (lane & mask);
    }
    if (pattern >= 0xc000) {
      int rotation = (pattern & 0x400) != 0 ? -second : second;
      return ((lane & mask) | ((lane + rotation) & ~mask)) & 31;
    }
    if (pattern >= 0x8000) return (lane & ~3) | ((pattern >> (2 * (lane & 3))) & 3);
    return ((lane & mask) | second) ^ ((pattern >> 10) & 31);
  }
}
