package gpucc.backend.finish;

import gpucc.backend.finish.Code.Run;
import gpucc.isa.Family;
import gpucc.isa.Feature;
import gpucc.isa.Format;
import gpucc.isa.Generation;
import gpucc.isa.Instruction;
import gpucc.isa.Opcode;
import gpucc.isa.Operand;
import gpucc.isa.Target;
import java.util.ArrayList;
import java.util.List;

/**
 * Waits for each memory operation before the first use of its register. As in LLVM's calling
 * convention, a function waits for its caller's operations on entry and for its own on return.
 */
final class WaitInsertion implements Code.Flow<Outstanding> {
  private static final int ALL_COUNTERS = -1;

  /** A wait also covers this many of the next steps, rather than have another follow at once. */
  private static final int LOOKAHEAD = 6;

  /** LDS and scalar loads return soon after each other, so their waits reach further. */
  private static final int QUICK_LOOKAHEAD = 20;

  private static final int QUICK_COUNTERS = 1 << Counter.DS.ordinal() | 1 << Counter.KM.ordinal();

  /** How much of a loop is searched for the uses of what was loaded before it. */
  private static final int LOOP_SEARCH = 2000;

  /** Bit 25 of the hardware register MODE. */
  private static final int REPLAY_MODE = 1 | 25 << 6;

  private final Code code;
  private final Target target;

  private WaitInsertion(Code code) {
    this.code = code;
    this.target = code.target;
  }

  static void run(Code code) {
    Outstanding entry = new Outstanding(code.target);
    if (!code.isKernel) {
      for (Counter counter : Counter.values()) {
        if (counter != Counter.X || code.target.family() == Family.GFX1250) {
          entry.assumeBusy(counter);
        }
      }
    }
    if (code.isKernel && code.target.family() == Family.GFX1250) {
      // The X counter guards replays only in the mode that lets several groups be in flight.
      Instruction setMode =
          Instruction.of(
              Opcode.S_SETREG_IMM32_B32, Operand.constant(1), Operand.constant(REPLAY_MODE));
      code.runs.getFirst().steps.addFirst(new Step(setMode));
    }
    code.solve(new WaitInsertion(code), entry);
  }

  @Override
  public List<Step> rewrite(Run run, Outstanding state) {
    List<Step> steps = run.steps;
    List<Step> out = new ArrayList<>(steps.size() + 4);
    Wait wait = new Wait(target);
    if (run.index == 0 && !code.isKernel) requireRegisters(wait);
    for (int i = 0; i < steps.size(); i++) {
      Step step = steps.get(i);
      if (wait.absorb(step.instruction)) continue;
      state.demand(step, wait, ALL_COUNTERS);
      if (step.isReturn()) requireRegisters(wait);
      // An atomic must not be replayed along with an earlier access.
      if (step.opcode.isAtomic()) wait.require(Counter.X, 0);
      if (step.opcode == Opcode.S_BARRIER && target.family().within(Family.GFX803, Family.GFX908)) {
        // These cannot take a memory exception while they stand at a barrier.
        requireRegisters(wait);
      }
      demandForCaches(step, state, wait);
      if (step.opcode.isBranch()) demandForLoops(run, state, wait);
      if (step.opcode == Opcode.S_CBRANCH_EXECZ) demandForSkipped(run, state, wait);
      if (!wait.isEmpty()) {
        lookAhead(steps, i, state, wait);
        state.apply(wait);
        wait.emit(out);
      }
      out.add(step);
      state.issue(step);
      if (step.opcode == Opcode.GLOBAL_INV && target.has(Feature.CACHE_CONTROLS_ARE_UNORDERED)) {
        wait.require(Counter.LOAD, 0);
      }
      if (step.isCall()) {
        requireRegisters(wait);
        state.apply(wait);
        wait.clear();
        if (target.atLeast(Generation.GFX10)) state.assumeBusy(Counter.STORE);
      }
    }
    if (steps.isEmpty() || !steps.getLast().opcode.isBranch()) demandForLoops(run, state, wait);
    state.apply(wait);
    wait.emit(out);
    return out;
  }

  /** The memory model's own waits do not cover a read-only load that was scheduled after them. */
  private void demandForCaches(Step step, Outstanding state, Wait wait) {
    boolean invalidates =
        step.opcode == Opcode.BUFFER_GL0_INV || step.opcode == Opcode.BUFFER_GL1_INV;
    if (invalidates && target.has(Feature.INVALIDATE_AWAITS_LOADS) && state.isLoading()) {
      wait.require(Counter.LOAD, 0);
    }
    if (step.opcode == Opcode.GLOBAL_WB && target.has(Feature.CACHE_CONTROLS_ARE_UNORDERED)) {
      wait.require(Counter.LOAD, 0);
      wait.require(Counter.STORE, 0);
    }
  }

  /** Waits for every counter that can guard a register. */
  private void requireRegisters(Wait wait) {
    wait.require(Counter.LOAD, 0);
    wait.require(Counter.DS, 0);
    wait.require(Counter.ofScalars(target), 0);
    wait.require(Counter.X, 0);
  }

  private static void lookAhead(List<Step> steps, int index, Outstanding state, Wait wait) {
    int counters = 0;
    for (Counter counter : Counter.values()) {
      if (wait.waits(counter)) counters |= 1 << counter.ordinal();
    }
    int end = Math.min(steps.size(), index + 1 + QUICK_LOOKAHEAD);
    for (int i = index + 1;
        i < end && !startsLoad(steps.get(i - 1)) && !startsLoad(steps.get(i));
        i++) {
      state.demand(
          steps.get(i), wait, i - index <= LOOKAHEAD ? counters : counters & QUICK_COUNTERS);
    }
  }

  private static boolean startsLoad(Step step) {
    return step.format.isMemory() && step.format != Format.DS && step.writes.length > 0;
  }

  /** A wait in code that may be skipped would have to be repeated after it, so it goes before. */
  private void demandForSkipped(Run run, Outstanding state, Wait wait) {
    List<Step> skipped = run.successors.getLast().steps;
    for (int i = 0; i < Math.min(skipped.size(), LOOKAHEAD) && !startsLoad(skipped.get(i)); i++) {
      state.demand(skipped.get(i), wait, QUICK_COUNTERS);
    }
  }

  /** Waits once, before a loop, for what would otherwise be waited for in each iteration. */
  private void demandForLoops(Run run, Outstanding state, Wait wait) {
    if (state.registerCount() == 0) return;
    for (Run header : run.successors) {

      int budget = header.index > run.index ? LOOP_SEARCH : 0;
      int counters = ALL_COUNTERS;
      for (int i = header.index; i <= header.lastPredecessor && budget > 0; i++) {
        List<Step> steps = code.runs.get(i).steps;
        int covered = i == header.index ? firstUseOfLoad(steps) : -1;
        for (int j = 0; j < steps.size() && budget-- > 0; j++) {
          // Loads return in order, so the wait for the loop's own one does for the earlier ones.
          if (j == covered) counters &= ~(1 << Counter.LOAD.ordinal());
          state.demand(steps.get(j), wait, counters);
        }
      }
    }
  }

  /** Where the steps first use their first vector load, or -1. */
  private static int firstUseOfLoad(List<Step> steps) {
    Step load = null;
    for (int i = 0; i < steps.size(); i++) {
      Step step = steps.get(i);
      if (load != null && load.feeds(step)) return i;
      if (load == null && step.format.isVectorMemory() && step.writes.length > 0) load = step;
    }
    return -1;
  }
}
