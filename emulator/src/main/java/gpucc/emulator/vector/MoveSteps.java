package gpucc.emulator.vector;

import gpucc.emulator.fusion.Fusable;
import gpucc.emulator.fusion.LaneCode;
import gpucc.emulator.scalar.ScalarSource;
import gpucc.emulator.wave.Step;
import gpucc.emulator.wave.Wave;
import gpucc.emulator.wave.WaveFault;
import gpucc.emulator.wave.Workspace;
import gpucc.isa.Instruction;
import org.jspecify.annotations.Nullable;

/** The vector instructions that only move data: between registers, lanes and register files. */
final class MoveSteps {
  // The bits of m0 that say which operands indexing mode applies to.
  private static final int INDEX_SOURCE = 0x1000;
  private static final int INDEX_RESULT = 0x8000;

  private MoveSteps() {}

  static @Nullable Step of(Operands operands) {
    Instruction instruction = operands.instruction;
    return switch (operands.name) {
      case "NOP" -> Step.NOTHING;
      case "MOV_B32" -> new Move(operands, operands.low(0), operands.destination());
      case "MOVRELS_B32" -> wave -> indexedMove(wave, operands, wave.sgprs[Wave.M0], 0);
      case "MOVRELD_B32" -> wave -> indexedMove(wave, operands, 0, wave.sgprs[Wave.M0]);
      case "READFIRSTLANE_B32", "READLANE_B32" -> readLane(operands);
      case "WRITELANE_B32" -> {
        int result = Wave.indexOf(instruction.result(0));
        ScalarSource value = ScalarSource.of(instruction.source(0));
        ScalarSource lane = ScalarSource.of(instruction.source(1));
        yield wave ->
            wave.vgprs[result][(int) lane.read(wave) & (wave.size - 1)] = (int) value.read(wave);
      }
      case "SWAP_B32" -> swap(instruction, 0);
      case "PERMLANE16_SWAP_B32" -> swap(instruction, 16);
      case "PERMLANE32_SWAP_B32" -> swap(instruction, 32);
      case "PERMLANE16_B32" -> permuteInRows(operands, 0);
      case "PERMLANEX16_B32" -> permuteInRows(operands, 16);
      case "PERMLANE64_B32" -> swapHalves(operands);
      default -> null;
    };
  }

  private record Move(Operands operands, Row source, Destination result) implements Fusable {
    @Override
    public void run(Wave wave) {
      if ((wave.mode & Wave.INDEXING_MODE) != 0) {
        int m0 = wave.sgprs[Wave.M0];
        int index = m0 & 0xff;
        indexedMove(
            wave,
            operands,
            (m0 & INDEX_SOURCE) != 0 ? index : 0,
            (m0 & INDEX_RESULT) != 0 ? index : 0);
        return;
      }
      long lanes = wave.exec();
      Wave.copyLanes(source.read(wave), result.low(wave), lanes);
      result.commit(wave, lanes);
    }

    @Override
    public void describe(LaneCode code) {
      if ((code.mode & Wave.INDEXING_MODE) != 0) code.refuse();
      result.describe(code, source.describe(code));
    }
  }

  /** A read past the registers gives v0, as on hardware: compilers read ahead of a bounds test. */
  private static void indexedMove(Wave wave, Operands operands, int fromOffset, int toOffset) {
    Instruction instruction = operands.instruction;
    int count = wave.group.shape.vgprs();
    int to = Wave.indexOf(instruction.result(0)) + toOffset;
    if (to < 0 || to >= count) throw WaveFault.illegal("the index in m0 leads outside the VGPRs");
    int[] values;
    if (VectorSteps.isVector(instruction.source(0))) {
      int from = Wave.indexOf(instruction.source(0)) + fromOffset;
      values = wave.vgprs[from >= 0 && from < count ? from : 0];
    } else {
      values = operands.low(0).read(wave);
    }
    Wave.copyLanes(values, wave.vgprs[to], wave.exec());
  }

  private static Step readLane(Operands operands) {
    Instruction instruction = operands.instruction;
    int result = ScalarSource.slotOfResult(instruction.result(0));
    Row source = operands.low(0);
    if (instruction.sources().size() == 1) {
      // With no active lane there are 64 trailing zeros, which selects lane 0.
      return wave ->
          wave.sgprs[result] = source.read(wave)[Long.numberOfTrailingZeros(wave.exec()) & 63];
    }
    ScalarSource lane = ScalarSource.of(instruction.source(1));
    return wave -> wave.sgprs[result] = source.read(wave)[(int) lane.read(wave) & (wave.size - 1)];
  }

  /** Swaps each lane of the first register that has the bit with the second's lane without it. */
  private static Step swap(Instruction instruction, int bit) {
    int first = Wave.indexOf(instruction.result(0));
    int second = Wave.indexOf(instruction.result(1));
    return wave -> {
      long lanes = wave.exec();
      int[] upper = wave.vgprs[first];
      int[] lower = wave.vgprs[second];
      for (int i = 0; i < upper.length; i++) {
        if ((i & bit) != bit) continue;
        int saved = upper[i];
        if (((lanes >>> i) & 1) != 0) upper[i] = lower[i - bit];
        if (((lanes >>> (i - bit)) & 1) != 0) lower[i - bit] = saved;
      }
    };
  }

  /** Each lane picks one of the 16 in its own row, or in the neighbouring one. */
  private static Step permuteInRows(Operands operands, int otherRow) {
    Instruction instruction = operands.instruction;
    int source = Wave.indexOf(instruction.source(0));
    int result = Wave.indexOf(instruction.result(0));
    ScalarSource low = ScalarSource.of(instruction.source(1));
    ScalarSource high = ScalarSource.of(instruction.source(2));
    boolean fetchesInactive = (instruction.modifiers().opSel() & 1) != 0;
    boolean inactiveReadsZero = (instruction.modifiers().opSel() & 2) != 0;
    return wave -> {
      long selectors = Wave.join((int) low.read(wave), (int) high.read(wave));
      long active = wave.exec();
      long written = active;
      int[] row = wave.workspace.rows[Workspace.RESULT_ROW];
      for (int i = 0; i < row.length; i++) {
        int from = ((i & ~15) ^ otherRow) | ((int) (selectors >>> (4 * (i & 15))) & 15);
        boolean valid = fetchesInactive || ((active >>> from) & 1) != 0;
        row[i] = valid ? wave.vgprs[source][from] : 0;
        if (!valid && !inactiveReadsZero) written &= ~(1L << i);
      }
      Wave.copyLanes(row, wave.vgprs[result], written);
    };
  }

  private static Step swapHalves(Operands operands) {
    if (operands.target.waveSize() == 32) return Step.NOTHING;
    int source = Wave.indexOf(operands.instruction.source(0));
    int result = Wave.indexOf(operands.instruction.result(0));
    return wave -> {
      int[] row = wave.workspace.rows[Workspace.RESULT_ROW];
      for (int i = 0; i < row.length; i++) row[i] = wave.vgprs[source][i ^ 32];
      Wave.copyLanes(row, wave.vgprs[result], wave.exec());
    };
  }
}
