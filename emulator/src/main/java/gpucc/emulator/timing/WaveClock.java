package gpucc.emulator.timing;

import gpucc.emulator.check.Counter;
import gpucc.emulator.decode.RegisterSet;
import java.util.Arrays;

/** The time that one wave would take with a SIMD to itself: issue, dependencies and waits. */
public final class WaveClock {
  /** More than any counter holds. */
  private static final int HISTORY = 64;

  private static final int TAKEN_BRANCH_CYCLES = 16;

  private final GroupClock group;
  private final long[] ready = new long[RegisterSet.PLACES];

  /** By counter, a ring of when its last instructions return, and how many there have been. */
  private final long[][] returns = new long[Counter.values().length][HISTORY];

  private final int[] issued = new int[Counter.values().length];
  private final AluDelays delays = new AluDelays();
  private long now;

  /** When the unit beside the vector one is free: the transcendental one, or the matrix core. */
  private long besideFree;

  private int barriers;
  private boolean atBarrier;

  WaveClock(GroupClock group) {
    this.group = group;
  }

  /** Times only grow, so what earlier blocks left in the tables holds nothing up. */
  void restart(long start) {
    now = start;
    barriers = 0;
    atBarrier = false;
    Arrays.fill(issued, 0);
  }

  public void enterBlock() {
    if (atBarrier) now = Math.max(now, group.lastArrival(barriers++));
  }

  public void leaveBlock(Cost last, boolean branchTaken) {
    if (branchTaken) now += TAKEN_BRANCH_CYCLES;
    atBarrier = last.arrivesAtBarrier;
    if (atBarrier) group.arrive(barriers, now);
  }

  /** Accounts for an instruction that has just run. */
  public void issue(Cost cost) {
    int busy = Math.max(cost.busy, group.traffic.cycles);
    int latency = cost.latency + busy - cost.busy - (group.traffic.hit ? Cost.SAVED_BY_HIT : 0);
    group.traffic.nextInstruction();
    if (cost.delay >= 0) {
      delays.announce(cost.delay);
      return;
    }
    now = Math.max(now, delays.release());
    if (cost.drains) now = Math.max(now, delays.drained());
    boolean beside = cost.unit == Unit.TRANSCENDENTAL || cost.unit == Unit.MATRIX;
    if (beside) now = Math.max(now, besideFree);
    long offered = now;
    for (int place : cost.reads) now = Math.max(now, ready[place]);
    if (cost.stallsInUnit) group.demand.occupy(Unit.VECTOR, now - offered);
    if (beside) {
      besideFree = now + cost.busy;
      group.demand.occupy(Unit.VECTOR, cost.issue);
    }
    delays.issued(cost, now);
    int[] allowed = cost.allowed;
    for (int i = 0; allowed != null && i < allowed.length; i++) {
      if (allowed[i] < Math.min(issued[i], HISTORY)) {
        now = Math.max(now, returns[i][(issued[i] - 1 - allowed[i]) & (HISTORY - 1)]);
      }
    }
    for (int place : cost.writes) ready[place] = now + cost.latency;
    if (cost.counter != null) {
      int counter = cost.counter.ordinal();
      long[] ring = returns[counter];
      long previous = issued[counter] == 0 ? 0 : ring[(issued[counter] - 1) & (HISTORY - 1)];
      ring[issued[counter]++ & (HISTORY - 1)] = Math.max(now + latency, previous + busy);
    }
    now += cost.issue;
    group.demand.occupy(cost.unit, busy);
  }

  long now() {
    return now;
  }
}
