package gpucc.ir.loop;

import gpucc.ir.Block;
import gpucc.ir.Builder;
import gpucc.ir.Constant;
import gpucc.ir.Function;
import gpucc.ir.Instruction;
import gpucc.ir.Op;
import gpucc.ir.analysis.AliasAnalysis;
import gpucc.ir.analysis.Costs;
import gpucc.ir.analysis.Dominators;
import gpucc.ir.analysis.Loop;
import gpucc.ir.edit.Edges;
import gpucc.ir.edit.Variables;
import java.util.ArrayList;
import java.util.List;

/**
 * Moves what does not change out of loops, keeps a location that a loop updates in a register, and
 * deletes loops that do nothing.
 */
public final class InvariantMotion {
  /** Each hoisted load holds a register through the whole loop. */
  private static final int MOST_LOADS = 32;

  private static final int MOST_ACCESSES = 256;

  private final SimpleLoop simple;
  private final Loop loop;
  private final Dominators dominators;
  private final AliasAnalysis aliases;
  private final List<Instruction> accesses = new ArrayList<>();
  private final List<Instruction> writes = new ArrayList<>();
  private final List<Block> exiting;

  private InvariantMotion(SimpleLoop simple, Dominators dominators, AliasAnalysis aliases) {
    this.simple = simple;
    this.loop = simple.loop();
    this.dominators = dominators;
    this.aliases = aliases;
    exiting = loop.exitingBlocks();
    for (Block block : loop.blocks()) {
      for (Instruction i = block.first(); i != null; i = i.next()) {
        if (i.mayWriteMemory()) writes.add(i);
        if (i.mayWriteMemory() || i.mayReadMemory()) accesses.add(i);
      }
    }
  }

  public static void run(Function function) {
    boolean again = true;
    for (int round = 0; again && round < 3; round++) {
      SimpleLoop.Nest nest = SimpleLoop.normalize(function);
      if (nest.loops().isEmpty()) return;
      AliasAnalysis aliases = new AliasAnalysis(function);
      List<InvariantMotion> passes = new ArrayList<>();
      for (SimpleLoop loop : nest.loops()) {
        passes.add(new InvariantMotion(loop, nest.dominators(), aliases));
        passes.getLast().hoist();
      }
      // The rest changes edges, which leaves the loops around stale until the next round.
      Variables variables = new Variables(function);
      List<Loop> changed = new ArrayList<>();
      for (InvariantMotion pass : passes) {
        if (!pass.surrounds(changed) && (pass.deleteIfUseless() || pass.promote(variables))) {
          changed.add(pass.loop);
        }
      }
      variables.promote();
      again = !changed.isEmpty();
    }
    Edges.removeUnreachable(function);
  }

  private boolean surrounds(List<Loop> others) {
    for (Loop other : others) {
      if (loop.contains(other.header())) return true;
    }
    return false;
  }

  private void hoist() {
    int loads = 0;
    for (Block block : loop.blocks()) {
      boolean always = alwaysRuns(block);
      for (Instruction i : block) {
        if (!(i.isPure() || i.is(Op.LOAD)) || !hasInvariantOperands(i)) continue;
        if (i.is(Op.LOAD)) {
          if (loads == MOST_LOADS
              || !i.isSimpleAccess()
              || !(always || Costs.isSpeculatable(i))
              || isClobbered(i)) {
            continue;
          }
          loads++;
        }
        i.moveBefore(simple.preheader().terminator());
      }
    }
  }

  private boolean hasInvariantOperands(Instruction i) {
    for (int n = 0; n < i.operandCount(); n++) {
      if (!loop.isInvariant(i.operand(n))) return false;
    }
    return true;
  }

  private boolean alwaysRuns(Block block) {
    for (Block exit : exiting) {
      if (!dominators.dominates(block, exit)) return false;
    }
    return dominators.dominates(block, simple.latch());
  }

  private boolean isClobbered(Instruction load) {
    if (AliasAnalysis.isInvariant(load)) return false;
    if (writes.size() > MOST_ACCESSES) return true;
    for (Instruction write : writes) {
      if (aliases.mayClobber(write, load)) return true;
    }
    return false;
  }

  /** Every loop is taken to end, as C++ allows, unless it has no exit at all. */
  private boolean deleteIfUseless() {
    if (!writes.isEmpty() || exiting.size() != 1 || loop.exitBlocks().size() != 1) return false;
    for (Block block : loop.blocks()) {
      for (Instruction i : block) {
        if (i.hasSideEffects() && !i.op().isTerminator()) return false;
      }
    }
    if (!FinalCounts.replace(simple, exiting.getFirst())) return false;
    Block exit = loop.exitBlocks().getFirst();
    Edges.copyPhiEntries(exit, exiting.getFirst(), simple.preheader());
    simple.header().removePhiPredecessor(simple.preheader());
    simple.preheader().terminator().setSuccessor(0, exit);
    return true;
  }

  private boolean promote(Variables variables) {
    if (accesses.size() > MOST_ACCESSES) return false;
    List<Block> exits = new ArrayList<>();
    for (Instruction store : writes) {
      if (store.isErased()
          || !store.is(Op.STORE)
          || !store.isSimpleAccess()
          || !loop.isInvariant(store.pointer())) {
        continue;
      }
      List<Instruction> group = alwaysRuns(store.block()) ? sameLocation(store) : List.of();
      if (group.isEmpty() || exiting.isEmpty()) continue;
      if (exits.isEmpty()) splitExits(exits);
      Instruction slot = variables.create(store.accessType());
      Builder builder = Builder.before(simple.preheader().terminator());
      int alignment = store.access().alignment();
      Variables.write(builder, slot, builder.load(store.accessType(), store.pointer(), alignment));
      for (Block exit : exits) {
        builder.positionBefore(exit.terminator());
        builder.store(
            store.pointer(), Variables.read(builder, slot), store.access(), store.flags());
      }
      for (Instruction access : group) {
        builder.positionBefore(access);
        if (access.is(Op.STORE)) Variables.write(builder, slot, access.operand(1));
        access.replaceWith(
            access.is(Op.LOAD) ? Variables.read(builder, slot) : Constant.undef(access.type()));
      }
    }
    return !exits.isEmpty();
  }

  /** The accesses of a store's location, or nothing if something else in the loop may touch it. */
  private List<Instruction> sameLocation(Instruction store) {
    List<Instruction> group = new ArrayList<>();
    for (Instruction other : accesses) {
      if (other.isErased() || !loop.contains(other.block())) continue;
      if (other.isSimpleAccess()
          && other.pointer().equals(store.pointer())
          && other.accessType().equals(store.accessType())) {
        group.add(other);
      } else if (aliases.mayTouch(other, store)) {
        return List.of();
      }
    }
    return group;
  }

  private void splitExits(List<Block> landings) {
    for (Block exit : loop.exitBlocks()) {
      List<Block> sources = new ArrayList<>();
      for (Block source : exit.predecessors()) {
        if (loop.contains(source)) sources.add(source);
      }
      landings.add(Edges.funnel(sources, exit, "exit"));
    }
  }
}
