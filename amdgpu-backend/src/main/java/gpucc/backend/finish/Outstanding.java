package gpucc.backend.finish;

import gpucc.isa.Family;
import gpucc.isa.Format;
import gpucc.isa.Generation;
import gpucc.isa.Opcode;
import gpucc.isa.Register;
import gpucc.isa.Target;
import java.util.ArrayList;
import java.util.List;

/**
 * The memory operations that may be unfinished at some point. Those of one counter finish in order,
 * so one is done when the counter is no higher than the number of later ones. Scalar loads do not,
 * and before gfx10 neither do flat operations: only a count of 0 covers those.
 */
final class Outstanding implements Code.State<Outstanding> {
  private static final Counter[] COUNTERS = Counter.values();

  /** A register that an operation will write or, on the X counter, may read again. */
  private static final class Entry {
    final Counter counter;
    final Register register;
    final boolean ordered;
    int later;

    Entry(Counter counter, Register register, boolean ordered, int later) {
      this.counter = counter;
      this.register = register;
      this.ordered = ordered;
      this.later = later;
    }
  }

  private final Target target;
  private final List<Entry> entries = new ArrayList<>();

  /** One bit for each counter that may be above 0. */
  private int busy;

  /** One bit for each counter that has a flat operation. */
  private int flat;

  Outstanding(Target target) {
    this.target = target;
  }

  private static int bit(Counter counter) {
    return 1 << counter.ordinal();
  }

  @Override
  public Outstanding copy() {
    Outstanding copy = new Outstanding(target);
    for (Entry entry : entries) {
      copy.entries.add(new Entry(entry.counter, entry.register, entry.ordered, entry.later));
    }
    copy.busy = busy;
    copy.flat = flat;
    return copy;
  }

  @Override
  public boolean merge(Outstanding other) {
    boolean changed = (other.busy & ~busy) != 0 || (other.flat & ~flat) != 0;
    busy |= other.busy;
    flat |= other.flat;
    for (Entry entry : other.entries) {
      changed |= add(entry.counter, entry.register, entry.ordered, entry.later);
    }
    return changed;
  }

  private boolean add(Counter counter, Register register, boolean ordered, int later) {
    for (Entry entry : entries) {
      boolean same =
          entry.counter == counter && entry.ordered == ordered && entry.register.overlaps(register);
      if (same
          && entry.register.index() == register.index()
          && entry.register.count() == register.count()) {
        if (entry.later <= later) return false;
        entry.later = later;
        return true;
      }
    }
    return entries.add(new Entry(counter, register, ordered, later));
  }

  int registerCount() {
    return entries.size();
  }

  /** Whether a vector memory load may still be on its way to a register. */
  boolean isLoading() {
    for (Entry entry : entries) {
      if (entry.counter == Counter.LOAD) return true;
    }
    return false;
  }

  /** Notes operations that the function cannot see, such as those of its caller. */
  void assumeBusy(Counter counter) {
    busy |= bit(counter);
  }

  /** Adds to the wait what the step needs of its registers, on the counters in the mask. */
  void demand(Step step, Wait wait, int counters) {
    for (int i = 0; i < entries.size(); i++) {
      Entry entry = entries.get(i);
      if ((counters & bit(entry.counter)) == 0 || !conflicts(entry, step)) continue;
      boolean ordered =
          entry.ordered && ((flat & bit(entry.counter)) == 0 || target.atLeast(Generation.GFX10));
      wait.require(
          entry.counter, ordered ? Math.min(entry.later, entry.counter.limit(target) - 1) : 0);
    }
  }

  private boolean conflicts(Entry entry, Step step) {
    if (entry.counter == Counter.X) return step.writes(entry.register);
    if (step.reads(entry.register)) return true;
    // Before gfx12, loads write their registers in order.
    boolean follows =
        entry.counter == Counter.LOAD
            && step.format.isVectorMemory()
            && step.format != Format.FLAT
            && flat == 0
            && !target.atLeast(Generation.GFX12);
    return !follows && step.writes(entry.register);
  }

  /** Drops from the wait the counters that are already 0, and forgets what the rest finish. */
  void apply(Wait wait) {
    for (Counter counter : COUNTERS) {
      if ((busy & bit(counter)) == 0) wait.drop(counter);
      if (wait.count(counter) == 0) {
        busy &= ~bit(counter);
        flat &= ~bit(counter);
      }
    }
    int kept = 0;
    for (int i = 0; i < entries.size(); i++) {
      Entry entry = entries.get(i);
      int count = wait.count(entry.counter);
      boolean ordered =
          entry.ordered && ((flat & bit(entry.counter)) == 0 || target.atLeast(Generation.GFX10));
      if (count != 0 && !(ordered && count <= entry.later)) entries.set(kept++, entry);
    }
    entries.subList(kept, entries.size()).clear();
  }

  /** Records the operations that a step starts. */
  void issue(Step step) {
    if (step.format == Format.DS) {
      start(Counter.DS, step, true);
    } else if (step.format.isVectorMemory()) {
      issueVector(step);
    } else if (step.format == Format.SMEM || isMessage(step.opcode)) {
      start(Counter.ofScalars(target), step, false);
    }
    if (target.family() == Family.GFX1250 && step.format.isMemory() && step.format != Format.DS) {
      assumeBusy(Counter.X);
      for (Register register : step.reads) add(Counter.X, register, false, 0);
      if (step.format != Format.SMEM) add(Counter.X, target.exec(), false, 0);
    }
  }

  private void issueVector(Step step) {
    if (step.opcode.sources().isEmpty()) {
      // Cache controls are waited for, but not relied on to finish in order.
      assumeBusy(Counter.LOAD);
      if (step.opcode == Opcode.GLOBAL_WB || step.opcode == Opcode.GLOBAL_WBINV) {
        assumeBusy(Counter.STORE);
      }
      return;
    }
    Counter counter = step.writes.length > 0 ? Counter.LOAD : Counter.ofStores(target);
    start(counter, step, true);
    if (step.format == Format.FLAT) {
      start(Counter.DS, step, true);
      flat |= bit(counter) | bit(Counter.DS);
    }
  }

  private static boolean isMessage(Opcode opcode) {
    return switch (opcode) {
      case S_SENDMSG, S_SENDMSG_RTN_B32, S_SENDMSG_RTN_B64 -> true;
      case S_GET_BARRIER_STATE, S_BARRIER_SIGNAL_ISFIRST, S_BARRIER_LEAVE -> true;
      default -> false;
    };
  }

  private void start(Counter counter, Step step, boolean ordered) {
    assumeBusy(counter);
    for (int i = 0; ordered && i < entries.size(); i++) {
      Entry entry = entries.get(i);
      if (entry.counter == counter && entry.ordered) entry.later++;
    }
    for (Register register : step.writes) add(counter, register, ordered, 0);
  }
}
