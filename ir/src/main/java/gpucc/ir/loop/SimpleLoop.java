package gpucc.ir.loop;

import gpucc.ir.Block;
import gpucc.ir.Folder;
import gpucc.ir.Function;
import gpucc.ir.Instruction;
import gpucc.ir.LoopHint;
import gpucc.ir.Op;
import gpucc.ir.Use;
import gpucc.ir.Value;
import gpucc.ir.analysis.Dominators;
import gpucc.ir.analysis.Loop;
import gpucc.ir.analysis.Loops;
import gpucc.ir.edit.Edges;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A loop with one way in, from a block that leads nowhere else, and one edge back. */
record SimpleLoop(Loop loop, Block preheader, Block latch) {
  /** A function's loops, innermost first, once they all have that shape. */
  record Nest(Dominators dominators, Loops forest, List<SimpleLoop> loops) {}

  /** A phi of the header that moves by the same amount in every iteration. */
  record Counter(Instruction phi, Instruction next, Value start, Value step) {}

  static Nest normalize(Function function) {
    Dominators dominators = Dominators.of(function);
    if (dominators.order().size() < function.blocks().size()) Edges.removeUnreachable(function);
    Loops forest = Loops.of(function, dominators);
    boolean changed = false;
    for (Loop loop : forest.all()) changed |= reshape(loop);
    if (changed) {
      dominators = Dominators.of(function);
      forest = Loops.of(function, dominators);
    }
    List<SimpleLoop> loops = new ArrayList<>();
    for (Loop loop : forest.all()) {
      Block preheader = loop.preheader();
      if (preheader != null) loops.add(new SimpleLoop(loop, preheader, loop.latches().getFirst()));
    }
    return new Nest(dominators, forest, loops);
  }

  private static boolean reshape(Loop loop) {
    List<Block> latches = loop.latches();
    boolean needsPreheader = loop.preheader() == null;
    if (needsPreheader) {
      List<Block> entries = new ArrayList<>(loop.header().predecessors());
      entries.removeAll(latches);
      Edges.funnel(entries, loop.header(), "preheader");
    }
    if (latches.size() == 1) return needsPreheader;
    Instruction back = Edges.funnel(latches, loop.header(), "latch").terminator();
    for (Block latch : latches) {
      if (latch.terminator().detail() != null) back.setDetail(latch.terminator().detail());
      latch.terminator().setDetail(null);
    }
    return true;
  }

  Block header() {
    return loop.header();
  }

  @Nullable LoopHint hint() {
    return latch.terminator().detail() instanceof LoopHint hint ? hint : null;
  }

  /** The counter that a value is the phi or the next value of. */
  @Nullable Counter counter(Value value) {
    if (!(value instanceof Instruction i)) return null;
    for (int n = 0; !i.is(Op.PHI) && n < Math.min(2, i.operandCount()); n++) {
      Counter counter = i.operand(n).is(Op.PHI) ? counter(i.operand(n)) : null;
      if (counter != null && counter.next() == i) return counter;
    }
    if (!i.is(Op.PHI)
        || i.block() != header()
        || !(i.incomingValue(latch) instanceof Instruction next)) {
      return null;
    }
    if (!next.is(Op.ADD) && !next.is(Op.PTRADD)) return null;
    Value step = Folder.otherOperand(next, next.op(), i);
    return step != null && loop.isInvariant(step)
        ? new Counter(i, next, i.incomingValue(preheader), step)
        : null;
  }

  /** The uses of a value after the loop, other than by the phis that the exits lead straight to. */
  List<Use> usesOutside(Instruction value) {
    List<Use> uses = new ArrayList<>(0);
    for (Use use = value.firstUse(); use != null; use = use.next()) {
      if (!loop.contains(use.block())) uses.add(use);
    }
    return uses;
  }
}
