package gpucc.emulator.vector;

import gpucc.emulator.wave.Step;
import gpucc.emulator.wave.Wave;
import gpucc.emulator.wave.WaveFault;
import gpucc.isa.Dpp;
import gpucc.isa.Feature;
import gpucc.isa.Instruction;
import gpucc.isa.Operand;
import gpucc.isa.Register;
import gpucc.isa.Target;
import java.util.ArrayList;
import java.util.List;

/**
 * An instruction whose first source comes from other lanes. The source is permuted into a spare
 * register, and the plain instruction runs on that, with the lanes that DPP disables turned off.
 */
final class DppStep implements Step {
  private static final int NO_LANE = -1;
  private static final int PERMUTED = Wave.SPARE_VGPR + 2;

  private final int source;
  private final int words;
  private final int[] sourceLanes;
  private final long enabled;
  private final boolean fetchesInactive;
  private final boolean invalidReadsZero;
  private final boolean writesExec;
  private final Step plain;

  DppStep(Instruction instruction, Dpp dpp, Target target) {
    source = Wave.indexOf(instruction.source(0));
    words = ((Register) instruction.source(0)).count();
    sourceLanes = new int[target.waveSize()];
    long lanes = 0;
    for (int i = 0; i < sourceLanes.length; i++) {
      sourceLanes[i] = sourceLane(dpp, i, target);
      long inMasks = (dpp.rowMask() >> (i / 16)) & (dpp.bankMask() >> (i / 4 % 4)) & 1;
      lanes |= (dpp.eightLanes() ? 1 : inMasks) << i;
    }
    enabled = lanes;
    fetchesInactive = dpp.fetchInactive();
    invalidReadsZero = dpp.boundControl() || dpp.eightLanes();
    writesExec = instruction.opcode().signature().writesExec();
    List<Operand> sources = new ArrayList<>(instruction.sources());
    sources.set(0, Register.vgpr(PERMUTED, words));
    plain =
        VectorSteps.required(
            new Instruction(
                instruction.opcode(),
                instruction.results(),
                sources,
                instruction.modifiers().withDpp(null)),
            target);
  }

  @Override
  public void run(Wave wave) {
    long active = wave.exec();
    long written = active & enabled;
    for (int word = 0; word < words; word++) {
      int[] values = wave.vgprs[source + word];
      int[] permuted = wave.vgprs[PERMUTED + word];
      for (int i = 0; i < permuted.length; i++) {
        int from = sourceLanes[i];
        boolean valid = from != NO_LANE && (fetchesInactive || ((active >>> from) & 1) != 0);
        permuted[i] = valid ? values[from] : 0;
        if (!valid && !invalidReadsZero) written &= ~(1L << i);
      }
    }
    wave.setMask(Wave.EXEC, written);
    plain.run(wave);
    if (!writesExec) wave.setMask(Wave.EXEC, active);
  }

  private static int sourceLane(Dpp dpp, int lane, Target target) {
    int control = dpp.control();
    if (dpp.eightLanes()) return (lane & ~7) | ((control >> (3 * (lane & 7))) & 7);
    if (control < Dpp.ROW_SHL) return (lane & ~3) | ((control >> (2 * (lane & 3))) & 3);
    int row = lane & ~15;
    int column = lane & 15;
    int count = control & 15;
    return switch (control & ~15) {
      case Dpp.ROW_SHL -> column + count < 16 ? lane + count : NO_LANE;
      case Dpp.ROW_SHR -> column >= count ? lane - count : NO_LANE;
      case Dpp.ROW_ROR -> row | ((column - count) & 15);
      case Dpp.ROW_SHARE -> row | count;
      case Dpp.ROW_XMASK -> lane ^ count;
      default -> {
        if (control == Dpp.ROW_MIRROR) yield lane ^ 15;
        if (control == Dpp.ROW_HALF_MIRROR) yield lane ^ 7;
        yield laneAcrossRows(target.has(Feature.DPP_BROADCASTS) ? control : 0, lane);
      }
    };
  }

  private static int laneAcrossRows(int control, int lane) {
    return switch (control) {
      case Dpp.WAVE_SHL -> lane < 63 ? lane + 1 : NO_LANE;
      case Dpp.WAVE_ROL -> (lane + 1) & 63;
      case Dpp.WAVE_SHR -> lane > 0 ? lane - 1 : NO_LANE;
      case Dpp.WAVE_ROR -> (lane - 1) & 63;
      case Dpp.ROW_BCAST15 -> lane >= 16 ? (lane & ~15) - 1 : NO_LANE;
      case Dpp.ROW_BCAST31 -> lane >= 32 ? 31 : NO_LANE;
      default -> throw WaveFault.illegal("the target has no such DPP control");
    };
  }
}
