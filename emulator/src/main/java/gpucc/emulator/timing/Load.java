package gpucc.emulator.timing;

import gpucc.emulator.wave.GroupShape;
import gpucc.isa.Feature;
import gpucc.isa.Generation;
import gpucc.isa.Target;

/**
 * What a launch asks of one compute unit. It takes as long as its busiest unit, or as long as its
 * blocks need with as many of them overlapping as registers and LDS allow, whichever is more.
 */
public final class Load {
  private final long[] busy = new long[Unit.values().length];
  private long blocks;
  private long blockCycles;
  private long longestBlock;

  void occupy(Unit unit, int cycles) {
    busy[unit.ordinal()] += cycles;
  }

  void addBlock(long cycles) {
    blocks++;
    blockCycles += cycles;
    longestBlock = Math.max(longestBlock, cycles);
  }

  public void add(Load other) {
    for (int i = 0; i < busy.length; i++) busy[i] += other.busy[i];
    blocks += other.blocks;
    blockCycles += other.blockCycles;
    longestBlock = Math.max(longestBlock, other.longestBlock);
  }

  public long cycles(Target target, GroupShape shape) {
    long resident = Math.clamp(residentBlocks(target, shape), 1, Math.max(1, blocks));
    long cycles = Math.max(longestBlock, blockCycles / resident);
    for (Unit unit : Unit.values()) {
      cycles = Math.max(cycles, busy[unit.ordinal()] / unit.count(target));
    }
    return cycles;
  }

  private static long residentBlocks(Target target, GroupShape shape) {
    int used = shape.vgprs() + (target.has(Feature.UNIFIED_AGPRS) ? shape.agprs() : 0);
    int granule = target.vgprAllocationGranule();
    int allocated = Math.ceilDiv(used, granule) * granule;
    int waves = Math.min(target.maxWavesPerSimd(), target.vgprsPerSimd() / allocated);
    int lds = target.maxLdsBytes() * (target.atLeast(Generation.GFX10) ? 2 : 1);
    return Math.min(Unit.SIMDS * waves / shape.waves(), lds / Math.max(1, shape.ldsBytes()));
  }
}
