package gpucc.emulator.timing;

import gpucc.isa.Target;

/**
 * What a launch asks of one compute unit. It takes as long as its busiest unit, or as long as its
 * blocks need with as many of them overlapping as registers and LDS allow, whichever is more.
 */
public final class Demand {
  private final long[] busy = new long[Unit.values().length];
  private long blocks;
  private long blockCycles;
  private long longestBlock;

  void occupy(Unit unit, long cycles) {
    busy[unit.ordinal()] += cycles;
  }

  void addBlock(long cycles) {
    blocks++;
    blockCycles += cycles;
    longestBlock = Math.max(longestBlock, cycles);
  }

  public void add(Demand other) {
    for (int i = 0; i < busy.length; i++) busy[i] += other.busy[i];
    blocks += other.blocks;
    blockCycles += other.blockCycles;
    longestBlock = Math.max(longestBlock, other.longestBlock);
  }

  public long cycles(Target target, int residentBlocks) {
    long resident = Math.clamp(residentBlocks, 1, Math.max(1, blocks));
    long cycles = Math.max(longestBlock, blockCycles / resident);
    for (Unit unit : Unit.values()) {
      cycles = Math.max(cycles, busy[unit.ordinal()] / unit.count(target));
    }
    return cycles;
  }
}
