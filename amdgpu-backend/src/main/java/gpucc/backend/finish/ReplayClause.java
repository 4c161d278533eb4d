package gpucc.backend.finish;

import gpucc.isa.Format;
import gpucc.isa.Generation;
import gpucc.isa.Target;
import java.util.ArrayList;
import java.util.List;

/**
 * With xnack, consecutive memory instructions of one kind may all be replayed. So none may
 * overwrite a source of any, and no store may follow a load. On gfx10 that holds only for scalar
 * loads.
 */
final class ReplayClause {
  private final Target target;
  private final List<Step> steps = new ArrayList<>();

  ReplayClause(Target target) {
    this.target = target;
  }

  void end() {
    steps.clear();
  }

  /** Extends the clause, or starts another if the step needs an instruction before it. */
  boolean isBrokenBy(Step step) {
    boolean scalar = step.format == Format.SMEM;
    boolean vector = step.format.isVectorMemory() && !target.atLeast(Generation.GFX10);
    if (!(scalar || vector) || !target.xnack().mayBeOn()) {
      end();
      return false;
    }
    if (!steps.isEmpty() && (steps.getLast().format == Format.SMEM) != scalar) end();
    boolean stores = vector && (step.writes.length == 0 || step.opcode.isAtomic());
    boolean breaks = false;
    // The counters stop a clause long before it is 64 steps old.
    for (int i = Math.max(0, steps.size() - 64); i < steps.size(); i++) {
      Step other = steps.get(i);
      breaks |= (stores && other.writes.length > 0) || other.feeds(step) || other.feeds(other);
      breaks |= step.feeds(other) || step.feeds(step);
    }
    if (breaks) end();
    steps.add(step);
    return breaks;
  }
}
