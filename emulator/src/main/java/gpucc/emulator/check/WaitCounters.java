package gpucc.emulator.check;

import gpucc.emulator.decode.Category;
import gpucc.emulator.decode.Located;
import gpucc.emulator.decode.RegisterSet;
import gpucc.isa.Format;
import gpucc.isa.Generation;
import gpucc.isa.Target;
import java.util.ArrayList;
import java.util.List;

/**
 * The memory instructions that no wait has covered yet. Their destinations may be neither read nor
 * overwritten, and LDS writes must be over before a barrier.
 */
final class WaitCounters implements Tracker {
  private static final Counter[] COUNTERS = Counter.values();

  /** Stands in a queue for an instruction that only takes up a count. */
  private static final Object PLACEHOLDER = new Object();

  private final Target target;

  /** By counter, oldest first: the instructions that return in order, or placeholders. */
  private final List<List<Object>> ordered = new ArrayList<>();

  /** By counter: those that may overtake any other, and so are covered only by a count of 0. */
  private final List<List<Object>> unordered = new ArrayList<>();

  WaitCounters(Target target) {
    this.target = target;
    for (int i = 0; i < COUNTERS.length; i++) {
      ordered.add(new ArrayList<>());
      unordered.add(new ArrayList<>());
    }
  }

  @Override
  public WaitCounters copy() {
    WaitCounters copy = new WaitCounters(target);
    for (int i = 0; i < COUNTERS.length; i++) {
      copy.ordered.get(i).addAll(ordered.get(i));
      copy.unordered.get(i).addAll(unordered.get(i));
    }
    return copy;
  }

  @Override
  public void describe(List<Object> key) {
    key.addAll(ordered);
    key.addAll(unordered);
  }

  @Override
  public void issue(Located next) {
    Counter own = Counter.of(next, target);
    boolean inOrder = next.is(Category.VMEM) || next.is(Category.LDS);
    for (Counter counter : COUNTERS) {
      if (next.is(Category.WAIT)) retire(counter, counter.allowedBy(next, target));
      check(next, counter, ordered.get(counter.ordinal()), inOrder && counter == own);
      check(next, counter, unordered.get(counter.ordinal()), false);
    }
    if (own == null || next.opcode.format() == Format.FLAT) return;
    if (inOrder) enqueue(own, next.writes.isEmpty() && !next.is(Category.LDS) ? PLACEHOLDER : next);
    else addUnordered(own, next);
  }

  /** Before gfx10, a flat access that reaches LDS may return out of order on both counters. */
  void countFlat(Located flat, boolean reachedMemory, boolean reachedLds) {
    Counter memory = Counter.of(flat, target) == Counter.STORE ? Counter.STORE : Counter.LOAD;
    Object inMemory = reachedMemory && !flat.writes.isEmpty() ? flat : PLACEHOLDER;
    if (target.atLeast(Generation.GFX10)) {
      enqueue(memory, inMemory);
      enqueue(Counter.DS, reachedLds ? flat : PLACEHOLDER);
    } else if (!reachedLds) {
      enqueue(memory, inMemory);
    } else {
      if (reachedMemory) addUnordered(memory, flat);
      addUnordered(Counter.DS, flat);
    }
  }

  private void enqueue(Counter counter, Object entry) {
    ordered.get(counter.ordinal()).add(entry);
    retire(counter, counter.capacity(target));
  }

  private void addUnordered(Counter counter, Located located) {
    List<Object> pending = unordered.get(counter.ordinal());
    if (!pending.contains(located)) pending.add(located);
  }

  private void retire(Counter counter, int allowed) {
    if (allowed == 0) unordered.get(counter.ordinal()).clear();
    List<Object> queue = ordered.get(counter.ordinal());
    // A placeholder matters only while something older is outstanding.
    while (queue.size() > allowed || !(queue.isEmpty() || queue.getFirst() instanceof Located)) {
      queue.removeFirst();
    }
  }

  /**
   * Checks an instruction against those that are outstanding.
   *
   * @param sameQueue whether it returns after them, and so may have the same destination
   */
  private void check(Located next, Counter counter, List<Object> pending, boolean sameQueue) {
    for (Object entry : pending) {
      if (!(entry instanceof Located earlier)) continue;
      int read = next.reads.common(earlier.writes);
      int written = sameQueue ? -1 : next.writes.common(earlier.writes);
      if (read >= 0 || written >= 0) {
        throw new OrderViolation(
            "missing wait: "
                + RegisterSet.name(read >= 0 ? read : written)
                + (read >= 0 ? " is read" : " is overwritten")
                + " before a wait on "
                + counter.nameOn(target)
                + " covers its load",
            earlier);
      }
      if (counter == Counter.DS && earlier.writes.isEmpty() && isArrival(next, earlier)) {
        throw new OrderViolation(
            "missing wait: a barrier is reached before a wait on "
                + counter.nameOn(target)
                + " covers a write to LDS",
            earlier);
      }
    }
  }

  /** Named barriers are left out: programs order those by hand, and often guard other data. */
  private static boolean isArrival(Located next, Located earlier) {
    if (earlier.is(Category.SMEM) || !next.is(Category.WAIT)) return false;
    String name = next.opcode.name();
    return name.equals("S_BARRIER")
        || (name.equals("S_BARRIER_SIGNAL")
            && next.reads.isEmpty()
            && next.instruction.immediate() == -1);
  }
}
