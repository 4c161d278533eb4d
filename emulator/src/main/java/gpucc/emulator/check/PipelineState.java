package gpucc.emulator.check;

import gpucc.emulator.decode.Located;
import gpucc.isa.Family;
import gpucc.isa.Feature;
import gpucc.isa.Generation;
import gpucc.isa.Opcode;
import gpucc.isa.Target;
import java.util.ArrayList;
import java.util.List;

/**
 * All that the order rules know of a wave's past. It follows from the path through the code alone,
 * not from any data, so the runner checks each block once for each state that reaches it.
 */
public final class PipelineState {
  private final WaitCounters counters;
  private final List<Tracker> hazards = new ArrayList<>();

  /**
   * The state at the start of a kernel.
   *
   * @param recentErrata whether to check the rules that released versions of clang break
   */
  public PipelineState(Target target, boolean recentErrata) {
    counters = new WaitCounters(target);
    if (!target.atLeast(Generation.GFX10)) hazards.add(new WaitStates(target));
    if (target.has(Feature.AGPRS)) hazards.add(new MatrixHazards(target));
    if (target.family().within(Family.GFX1100, Family.GFX1200)) {
      hazards.add(new MatrixForwarding(target));
    }
    boolean unguarded = target.has(Feature.UNGUARDED_READS);
    if (unguarded) hazards.add(new UnguardedReads(target, recentErrata));
    if (unguarded || target.atLeast(Generation.GFX11)) hazards.add(new VectorForwarding(target));
    if (target.has(Feature.SGPR_REWRITE_HAZARD)) hazards.add(new ScalarWriteBack());
    if (target.has(Feature.TRANSCENDENTAL_COEXECUTION)) hazards.add(new Coexecution(target));
    if (target.has(Feature.GETREG_NEEDS_IDLE)) hazards.add(new IdleReads(target));
    if (target.has(Opcode.S_CLAUSE)) hazards.add(new ClauseContents());
    if (!recentErrata) return;
    if (target.has(Feature.NEEDS_ENTRY_SEQUENCE)) hazards.add(new EntrySequence(target));
    if (target.has(Opcode.S_WAIT_XCNT)) hazards.add(new ReplayGroups(target));
    if (target.has(Feature.INVALIDATE_AWAITS_LOADS)
        || target.has(Feature.CACHE_CONTROLS_ARE_UNORDERED)) {
      hazards.add(new CacheControls(target));
    }
  }

  private PipelineState(PipelineState original) {
    counters = original.counters.copy();
    for (Tracker tracker : original.hazards) hazards.add(tracker.copy());
  }

  public PipelineState copy() {
    return new PipelineState(this);
  }

  /** Takes the next instruction, or throws an {@link OrderViolation} if it may not come next. */
  public void issue(Located next) {
    counters.issue(next);
    for (Tracker tracker : hazards) tracker.issue(next);
  }

  /** Counts the flat instruction that was just issued, now that it is known where it went. */
  public void resolveFlat(Located flat, boolean reachedMemory, boolean reachedLds) {
    counters.countFlat(flat, reachedMemory, reachedLds);
  }

  /** A value that is equal for states that will judge the same from now on. */
  public List<Object> key() {
    List<Object> key = new ArrayList<>();
    counters.describe(key);
    for (Tracker tracker : hazards) tracker.describe(key);
    return key;
  }
}
