package gpucc.emulator.timing;

import gpucc.isa.Feature;
import gpucc.isa.Generation;
import gpucc.isa.Target;
import gpucc.isa.program.KernelDescriptor;

/** How many blocks fit on one compute unit; from gfx10, on one work-group processor. */
public final class Occupancy {
  private static final int SGPRS_PER_SIMD = 800;
  private static final int LDS_PER_PROCESSOR = 128 << 10;

  private Occupancy() {}

  /** The LDS that the resident blocks share. */
  public static int ldsPool(Target target) {
    return Math.max(target.maxLdsBytes(), target.atLeast(Generation.GFX10) ? LDS_PER_PROCESSOR : 0);
  }

  public static int residentBlocks(
      Target target, KernelDescriptor kernel, int threads, long dynamicLdsBytes) {
    long lds = kernel.ldsBytes() + dynamicLdsBytes;
    if (lds > target.maxLdsBytes()) return 0;
    int byWaves =
        Unit.SIMDS * wavesPerSimd(target, kernel) / Math.ceilDiv(threads, kernel.waveSize());
    return (int) Math.min(byWaves, ldsPool(target) / Math.max(1, lds));
  }

  private static int wavesPerSimd(Target target, KernelDescriptor kernel) {
    int used = kernel.vgprs() + (target.has(Feature.UNIFIED_AGPRS) ? kernel.agprs() : 0);
    int granule = target.vgprAllocationGranule();
    int allocated = Math.ceilDiv(used, granule) * granule;
    int waves = Math.min(target.maxWavesPerSimd(), target.vgprsPerSimd() / allocated);
    return target.atLeast(Generation.GFX10)
        ? waves
        : Math.min(waves, SGPRS_PER_SIMD / kernel.sgprs());
  }
}
