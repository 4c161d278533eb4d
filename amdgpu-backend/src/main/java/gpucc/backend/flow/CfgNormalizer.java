package gpucc.backend.flow;

import gpucc.ir.Block;
import gpucc.ir.Builder;
import gpucc.ir.Constant;
import gpucc.ir.Function;
import gpucc.ir.Instruction;
import gpucc.ir.Op;
import gpucc.ir.Type;
import gpucc.ir.analysis.Cfg;
import gpucc.ir.analysis.Dominators;
import gpucc.ir.analysis.Loop;
import gpucc.ir.analysis.Loops;
import gpucc.ir.edit.Edges;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Gives any CFG the shape that linearisation needs: one exit, reducible, and for every loop a
 * preheader and one latch of its own. No block is duplicated, since it might hold a barrier.
 */
public final class CfgNormalizer {
  private CfgNormalizer() {}

  public static void run(Function function) {
    shareReturn(function);
    foldTrivialBranches(function);
    Edges.removeUnreachable(function);
    unifyExits(function, 2);
    bypassEmptyBlocks(function);
    Dominators dominators = Dominators.of(function);
    for (Block entry; (entry = irreducibleEntry(function, dominators)) != null; ) {
      int known = function.blockCount();
      Hub.insert(entriesOfCycle(entry, dominators), source -> source.id() < known);
      dominators = Dominators.of(function);
    }
    Loops loops = Loops.of(function, dominators);
    shapeLoops(function, addExits(function, loops) ? Loops.of(function) : loops);
  }

  /** Lanes that only return need no mask of their own on the way. */
  private static void shareReturn(Function function) {
    Block shared = null;
    for (Block block : function.blocks()) {
      if (!block.first().is(Op.RET) || block.first().operandCount() > 0) continue;
      if (shared == null) shared = block;
      if (block == shared) continue;
      for (Block source : List.copyOf(block.predecessors())) {
        source.terminator().replaceSuccessor(block, shared);
      }
    }
  }

  private static void foldTrivialBranches(Function function) {
    for (Block block : function.blocks()) {
      Instruction branch = block.terminator();
      if (branch.op() == Op.SWITCH) throw new IllegalStateException("a switch was not lowered");
      if (branch.op() != Op.CONDBR) continue;
      boolean same = branch.successor(0) == branch.successor(1);
      if (!same && !(branch.operand(0) instanceof Constant)) continue;
      Edges.keepOnly(block, branch.successor(branch.operand(0).isConstant(0) ? 1 : 0));
    }
  }

  /** Gives the function one new exit if it has at least so many. */
  private static @Nullable Block unifyExits(Function function, int fewest) {
    List<Block> exits = new ArrayList<>();
    for (Block block : function.blocks()) {
      if (block.successors().isEmpty()) exits.add(block);
    }
    if (exits.size() < fewest) return null;
    for (Block block : exits) {
      // A bare return can serve the others as it is.
      if (block.first().is(Op.RET) && function.returnType().isVoid() && block != function.entry()) {
        for (Block other : exits) {
          if (other != block) Edges.replaceTerminator(other).branch(block);
        }
        return block;
      }
    }
    Block exit = function.addBlock("exit");
    Instruction result =
        function.returnType().isVoid() ? null : Builder.phi(exit, function.returnType());
    for (Block block : exits) {
      Instruction old = block.terminator();
      if (result != null) {
        result.addIncoming(old.is(Op.RET) ? old.operand(0) : Constant.undef(result.type()), block);
      }
      old.erase();
      Builder.atEnd(block).branch(exit);
    }
    if (result == null) Builder.atEnd(exit).ret();
    else Builder.atEnd(exit).ret(result);
    return exit;
  }

  /** An empty block on one side of a divergent branch would still cost a change of exec. */
  private static void bypassEmptyBlocks(Function function) {
    for (Block block : function.blocks()) {
      if (!block.first().is(Op.BR) || block.predecessors().size() != 1) continue;
      Block before = block.predecessors().getFirst();
      Block after = block.successors().getFirst();
      if (after.hasPhis() || before.successors().contains(after)) continue;
      before.terminator().replaceSuccessor(block, after);
      block.erase();
    }
  }

  /** The target of a retreating edge that is no back edge. */
  private static @Nullable Block irreducibleEntry(Function function, Dominators dominators) {
    BitSet seen = new BitSet();
    for (Block block : Cfg.reversePostOrder(function)) {
      seen.set(block.id());
      for (Block target : block.successors()) {
        if (seen.get(target.id()) && !dominators.dominates(target, block)) return target;
      }
    }
    return null;
  }

  /** The entries of the largest cycle through a block that avoids its immediate dominator. */
  private static List<Block> entriesOfCycle(Block member, Dominators dominators) {
    Block above = Objects.requireNonNull(dominators.immediate(member));
    BitSet cycle = reach(member, above, true);
    cycle.and(reach(member, above, false));
    List<Block> entries = new ArrayList<>();
    for (Block block : member.function().blocks()) {
      if (!cycle.get(block.id())) continue;
      boolean entered = false;
      for (Block predecessor : block.predecessors()) entered |= !cycle.get(predecessor.id());
      if (entered) entries.add(block);
    }
    return entries;
  }

  private static BitSet reach(Block start, Block avoided, boolean forwards) {
    BitSet reached = new BitSet();
    ArrayDeque<Block> work = new ArrayDeque<>(List.of(start));
    while (!work.isEmpty()) {
      Block block = work.pop();
      for (Block next : forwards ? block.successors() : block.predecessors()) {
        if (next == avoided || reached.get(next.id())) continue;
        reached.set(next.id());
        work.push(next);
      }
    }
    return reached;
  }

  /**
   * An endless loop gets an exit that is never taken, so that the wave ends after it, not before.
   */
  private static boolean addExits(Function function, Loops loops) {
    Block exit = null;

    for (Loop loop : loops.all()) {
      if (loop.parent() != null || !loop.exitingBlocks().isEmpty()) continue;
      if (exit == null) exit = unifyExits(function, 1);
      if (exit == null) return false;
      Block latch = Edges.funnel(loop.latches(), loop.header(), "latch");
      Edges.replaceTerminator(latch)
          .insert(new Instruction(Op.CONDBR, Type.VOID, 0, null, Constant.bool(true)))
          .setSuccessors(List.of(loop.header(), exit));
      for (Instruction phi : exit.phis()) phi.addIncoming(Constant.undef(phi.type()), latch);
    }
    return exit != null;
  }

  private static void shapeLoops(Function function, Loops loops) {
    for (Block header : function.blocks()) {
      Loop loop = loops.loopOf(header);
      if (loop == null || loop.header() != header) continue;
      List<Block> inside = new ArrayList<>();
      List<Block> outside = new ArrayList<>();
      for (Block source : header.predecessors()) {
        (loop.contains(source) ? inside : outside).add(source);
      }
      if (inside.size() > 1 || loops.loopOf(inside.getFirst()) != loop) {
        Edges.funnel(inside, header, "latch");
      }
      if (outside.size() > 1 || outside.getFirst().successors().size() > 1) {
        Edges.funnel(outside, header, "preheader");
      }
    }
  }
}
