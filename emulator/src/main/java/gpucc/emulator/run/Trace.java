package gpucc.emulator.run;

import gpucc.emulator.check.PipelineState;
import org.jspecify.annotations.Nullable;

/**
 * A block, entered with a state of the pipeline in which it has been found to keep the order rules.
 * Traces remember their successors, so a loop that has settled runs with no checking at all.
 */
final class Trace {
  final BasicBlock block;

  /** Where it starts; the low bits hold where the flat instruction before it went. */
  final long entry;

  /** The state at the block's end. It never changes. */
  final PipelineState after;

  // Threads race on these two, which is safe as everything else in a trace is final.
  private @Nullable Trace recent;
  private @Nullable Trace older;

  Trace(BasicBlock block, long entry, PipelineState after) {
    this.block = block;
    this.entry = entry;
    this.after = after;
  }

  @Nullable Trace knownSuccessor(long nextEntry) {
    Trace candidate = recent;
    if (candidate != null && candidate.entry == nextEntry) return candidate;
    candidate = older;
    return candidate != null && candidate.entry == nextEntry ? candidate : null;
  }

  void remember(Trace successor) {
    older = recent;
    recent = successor;
  }
}
