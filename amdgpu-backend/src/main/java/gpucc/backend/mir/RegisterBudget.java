package gpucc.backend.mir;

import gpucc.isa.Feature;
import gpucc.isa.Generation;
import gpucc.isa.Target;

/**
 * How many registers a function may use.
 *
 * @param agprs accumulation registers, which hold the sums of matrix instructions and spilled
 *     values
 */
public record RegisterBudget(int vgprs, int agprs, int sgprs) {
  private static final int ADDRESSABLE = 256;
  private static final int SIMDS_PER_GROUP = 4;

  /** The calling convention needs its argument registers and a few callee-saved ones. */
  private static final int FEWEST_WITH_CALLS = 48;

  private static final int FEWEST = 24;
  private static final int FEWEST_WITH_MATRICES = 64;
  private static final int LARGEST_GROUP = 1024;

  /**
   * The budget with which a workgroup of the given size fits on the device.
   *
   * @param wavesPerSimd the occupancy that the program asks for, or 1
   * @param vgprCap a limit from the command line, or 0
   */
  public static RegisterBudget of(Target target, int groupSize, int wavesPerSimd, int vgprCap) {
    int groupWaves = Math.ceilDiv(Math.ceilDiv(groupSize, target.waveSize()), SIMDS_PER_GROUP);
    int waves = Math.min(Math.max(groupWaves, wavesPerSimd), target.maxWavesPerSimd());
    int total = vgprsFor(target, waves);
    if (vgprCap > 0) total = Math.min(total, vgprCap);
    int vgprs = Math.clamp(total, FEWEST, ADDRESSABLE);
    int agprs = target.has(Feature.UNIFIED_AGPRS) ? Math.max(0, total - vgprs) : 0;

    return new RegisterBudget(vgprs, agprs, target.addressableSgprs());
  }

  /** This budget, raised to what calls need. AGPRs would have to be saved, so none are used. */
  public RegisterBudget withCalls() {
    return new RegisterBudget(Math.max(vgprs, FEWEST_WITH_CALLS), 0, sgprs);
  }

  /**
   * This budget, raised to what the largest matrix instruction needs, within what any workgroup can
   * have. gfx908 has a file of AGPRs as large as that of its VGPRs.
   */
  RegisterBudget withMatrices(Target target, int extraVgprs) {
    int least = Math.min(FEWEST_WITH_MATRICES + extraVgprs, of(target, LARGEST_GROUP, 1, 0).vgprs);
    int raised = Math.max(vgprs, least);
    boolean ownFile = target.has(Feature.AGPRS) && !target.has(Feature.UNIFIED_AGPRS);
    return new RegisterBudget(raised, ownFile ? raised : agprs, sgprs);
  }

  /** The most VGPRs that each of so many waves on a SIMD can have. */
  public static int vgprsFor(Target target, int waves) {
    int granule = target.vgprAllocationGranule();
    return target.vgprsPerSimd() / waves / granule * granule;
  }

  /** How many waves with so many VGPRs fit on a SIMD. */
  public static int wavesWithVgprs(Target target, int vgprs) {
    int granule = target.vgprAllocationGranule();
    int allocated = Math.ceilDiv(Math.max(vgprs, 1), granule) * granule;
    return Math.clamp(target.vgprsPerSimd() / allocated, 1, target.maxWavesPerSimd());
  }

  /** How many waves with so many SGPRs fit on a SIMD; from gfx10 they are no limit. */
  public static int wavesWithSgprs(Target target, int sgprs) {
    if (target.atLeast(Generation.GFX10)) return target.maxWavesPerSimd();
    int vccFlatScratchAndXnack = 6;
    return Math.min(800 / (sgprs + vccFlatScratchAndXnack), target.maxWavesPerSimd());
  }

  /** How many waves fit on a SIMD if each workgroup has so much shared memory. */
  public static int wavesWithLds(Target target, int bytes, int groupSize) {
    if (bytes == 0) return target.maxWavesPerSimd();
    boolean isPaired = target.atLeast(Generation.GFX10) && target.maxLdsBytes() == 1 << 16;
    int groups = target.maxLdsBytes() * (isPaired ? 2 : 1) / bytes;
    int waves = Math.ceilDiv(groups * Math.ceilDiv(groupSize, target.waveSize()), SIMDS_PER_GROUP);
    return Math.clamp(waves, 1, target.maxWavesPerSimd());
  }

  public int of(Bank bank) {
    return switch (bank) {
      case SCALAR -> sgprs;
      case VECTOR -> vgprs;
      case ACCUMULATOR -> agprs;
      case SCALAR_SLOT, VECTOR_SLOT -> Integer.MAX_VALUE;
    };
  }
}
