package gpucc.backend.finish;

import gpucc.isa.Instruction;
import gpucc.isa.Opcode;
import gpucc.isa.Operand;
import gpucc.isa.Target;
import gpucc.isa.program.Block;
import gpucc.isa.program.Function;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A function as the graph of the straight runs that a wave executes. */
final class Code {
  /** A part of a block in which only the last step can branch. */
  static final class Run {
    final int index;
    final List<Run> predecessors = new ArrayList<>(2);
    final List<Run> successors = new ArrayList<>(2);
    List<Step> steps = new ArrayList<>();

    /** The index of the last predecessor: the end of the loop, if this run starts one. */
    int lastPredecessor = -1;

    private final Block block;

    private Run(int index, Block block) {
      this.index = index;
      this.block = block;
    }
  }

  /** What a pass knows at some point, and carries forward along the branches. */
  interface State<S> {
    S copy();

    /** Adds another path's state to this one, and says whether that changed it. */
    boolean merge(S other);
  }

  /** A pass that inserts steps according to a state. */
  interface Flow<S> {
    /** The run's new steps. The state changes from that at its start to that at its end. */
    List<Step> rewrite(Run run, S state);
  }

  final Target target;
  final boolean isKernel;
  final boolean hasMatrices;
  final List<Run> runs = new ArrayList<>();

  Code(Function function, Target target) {
    this.target = target;
    this.isKernel = function.kernel() != null;
    Map<Integer, Run> labels = new HashMap<>();
    boolean multiplies = false;
    for (Block block : function.blocks()) {
      Run run = addRun(block);
      labels.put(block.label(), run);
      for (Instruction instruction : block.instructions()) {
        if (!run.steps.isEmpty() && run.steps.getLast().opcode.isBranch()) run = addRun(block);
        run.steps.add(new Step(instruction));
        multiplies |= instruction.opcode().format().isMatrix();
      }
    }
    hasMatrices = multiplies;
    for (Run run : runs) {
      Opcode last = run.steps.isEmpty() ? Opcode.S_NOP : run.steps.getLast().opcode;
      if (last.isBranch()
          && run.steps.getLast().instruction.source(0) instanceof Operand.Label(int id)) {
        link(run, labels.get(id));
      }
      boolean ends =
          last == Opcode.S_BRANCH || last == Opcode.S_ENDPGM || last == Opcode.S_SETPC_B64;
      if (!ends && run.index + 1 < runs.size()) link(run, runs.get(run.index + 1));
    }
  }

  private Run addRun(Block block) {
    runs.add(new Run(runs.size(), block));
    return runs.getLast();
  }

  private static void link(Run from, @Nullable Run to) {
    if (to == null) throw new IllegalArgumentException("a branch names no block");
    from.successors.add(to);
    to.predecessors.add(from);
    to.lastPredecessor = from.index;
  }

  /** Rewrites each reachable run for the state that holds on all paths to it. */
  <S extends State<S>> void solve(Flow<S> flow, S entry) {
    Map<Integer, S> starts = new HashMap<>();
    Map<Integer, List<Step>> rewritten = new HashMap<>();
    BitSet work = new BitSet();
    starts.put(0, entry);
    work.set(0);
    // Whole sweeps: going back at each loop's end would revisit what follows it for every loop.
    while (!work.isEmpty()) {
      for (int i = work.nextSetBit(0); i >= 0; i = work.nextSetBit(i + 1)) {
        work.clear(i);
        S state = starts.getOrDefault(i, entry).copy();
        rewritten.put(i, flow.rewrite(runs.get(i), state));
        for (Run next : runs.get(i).successors) {
          S known = starts.get(next.index);
          if (known == null) starts.put(next.index, state.copy());
          if (known == null || known.merge(state)) work.set(next.index);
        }
      }
    }
    for (Run run : runs) run.steps = rewritten.getOrDefault(run.index, run.steps);
  }

  /** Writes the steps back to the function's blocks. */
  void store() {
    for (Run run : runs) run.block.instructions().clear();
    for (Run run : runs) {
      for (Step step : run.steps) run.block.instructions().add(step.instruction);
    }
  }
}
