package gpucc.backend.matrix;

import gpucc.backend.flow.BlockOrder;
import gpucc.ir.Block;
import gpucc.ir.Builder;
import gpucc.ir.Constant;
import gpucc.ir.Flags;
import gpucc.ir.Function;
import gpucc.ir.Instruction;
import gpucc.ir.Intrinsic;
import gpucc.ir.Predicate;
import gpucc.ir.Type;
import gpucc.ir.Use;
import gpucc.ir.Value;
import gpucc.ir.edit.Edges;
import gpucc.ir.edit.Variables;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Reshapes control flow that parts the warps into branches that only skip code, which {@link
 * SharedBranches} can treat. An {@code if} with an {@code else} becomes two without, and a loop
 * runs for both warps until both are done, with its body skipped by the one that is.
 */
final class Skips {
  /** Blocks that are entered at the first, and left only for {@code next}. */
  record Part(List<Block> blocks, Block next) {
    List<Block> leaving() {
      return blocks.stream().filter(it -> it.successors().contains(next)).toList();
    }
  }

  private Skips() {}

  /** Reshapes the outermost such code that multiplies, and says whether there was any. */
  static boolean run(Function function, Attendance attendance) {
    BlockOrder order = attendance.order;
    Variables variables = new Variables(function);
    List<Runnable> changes = new ArrayList<>();
    for (Block block : order.blocks()) {
      int id = block.id();
      if (order.loopOf(id) == id && attendance.divergence.isDivergentLoop(id)) {
        Block before = order.blocks().get(order.dominator(id));
        Part loop = attendance.isShared(before) ? part(order, block, order.latch(id)) : null;
        if (loop != null && isWorthSharing(loop.blocks) && isBeside(order, loop.next, before)) {
          changes.add(() -> runUntilAllAreDone(before, loop, variables));
        }
      } else if (attendance.isShared(block) && attendance.partsWarps(block)) {
        List<Block> ways = ways(block);
        Part first = side(order, block, ways.getFirst());
        Part second = side(order, block, ways.getLast());
        if (first != null
            && second != null
            && first.next == second.next
            && (isWorthSharing(first.blocks) || isWorthSharing(second.blocks))) {
          changes.add(() -> runInTurn(block, first, ways.getLast()));
        }
      }
    }
    changes.reversed().forEach(Runnable::run);
    variables.promote();
    return !changes.isEmpty();
  }

  /** A branch's targets, in their order. */
  static List<Block> ways(Block branch) {
    return branch.successors().stream().sorted(Comparator.comparingInt(Block::id)).toList();
  }

  /** What only one way of a branch leads to, if all of that leads on to one block of its loop. */
  static @Nullable Part side(BlockOrder order, Block branch, Block first) {
    if (first.predecessors().size() > 1 || !isBeside(order, first, branch)) return null;
    int last = first.id();
    while (last + 1 < order.blocks().size() && order.dominator(last + 1) >= first.id()) last++;
    Part side = part(order, first, last);
    return side != null && side.next.id() > last && isBeside(order, side.next, branch)
        ? side
        : null;
  }

  private static boolean isBeside(BlockOrder order, Block one, Block other) {
    return order.loopOf(one.id()) == order.loopOf(other.id());
  }

  private static @Nullable Part part(BlockOrder order, Block first, int last) {
    List<Block> blocks = List.copyOf(order.blocks().subList(first.id(), last + 1));
    Set<Block> targets = new HashSet<>();
    for (Block block : blocks) targets.addAll(block.successors());
    targets.removeIf(it -> it.id() >= first.id() && it.id() <= last);
    return targets.size() == 1 ? new Part(blocks, targets.iterator().next()) : null;
  }

  static boolean isWorthSharing(List<Block> blocks) {
    return Understudies.instructionsOf(blocks).stream()
            .anyMatch(it -> it.is(Intrinsic.GPUCC_MATRIX_PRODUCT))
        && Understudies.canRun(blocks, true);
  }

  private static void runInTurn(Block fork, Part first, Block second) {
    Instruction branch = fork.terminator();
    boolean firstIfTrue = branch.successor(1) == second;
    Block end = Edges.funnel(first.leaving(), first.next, "done");
    Block between = Edges.funnel(List.of(end), first.next, "between");
    for (Instruction phi : first.next.phis()) {
      Instruction passed = Builder.phi(between, phi.type());
      passed.addIncoming(phi.incomingValue(between), end);
      passed.addIncoming(Constant.undef(phi.type()), fork);
      phi.setOperand(phi.incomingIndex(between), passed);
    }
    branch.replaceSuccessor(second, between);
    second.replacePhiPredecessor(fork, between);
    Edges.replaceTerminator(between)
        .branch(
            branch.operand(0),
            firstIfTrue ? first.next : second,
            firstIfTrue ? second : first.next);
  }

  private static void runUntilAllAreDone(Block before, Part loop, Variables variables) {
    Block header = loop.blocks.getFirst();
    Function function = header.function();
    Block exit = Edges.funnel(loop.leaving(), loop.next, "left");
    Set<Block> inside = new HashSet<>(loop.blocks);
    inside.add(exit);
    List<Instruction> values = Understudies.instructionsOf(loop.blocks);
    values.addAll(exit.phis());
    Block after = Edges.funnel(List.of(exit), loop.next, "after");
    for (Instruction value : values) {
      List<Use> outside = new ArrayList<>(value.uses());
      outside.removeIf(use -> inside.contains(use.block()));
      if (outside.isEmpty()) continue;
      Instruction slot = variables.create(value.type());
      Variables.write(Builder.before(before.terminator()), slot, Constant.undef(value.type()));
      Variables.write(Builder.before(exit.terminator()), slot, value);
      Value last = Variables.read(Builder.before(after.terminator()), slot);
      for (Use use : outside) use.set(last);
    }
    Block again = Edges.funnel(List.of(loop.blocks.getLast()), header, "again");
    Builder start = Builder.before(header.firstNonPhi());
    for (Instruction phi : header.phis()) {
      Instruction slot = variables.create(phi.type());
      for (Block source : List.of(before, again)) {
        Variables.write(Builder.before(source.terminator()), slot, phi.incomingValue(source));
      }
      phi.replaceWith(Variables.read(start, slot));
    }
    Instruction goesOn = variables.create(Type.I1);
    Block top = function.addBlock("round");
    Block bottom = function.addBlock("rounded");
    for (Block source : List.of(before, again, exit)) {
      Builder end = Edges.replaceTerminator(source);
      Variables.write(end, goesOn, Constant.bool(source != exit));
      end.branch(source == before ? top : bottom);
    }
    Builder builder = Builder.atEnd(top);
    builder.branch(Variables.read(builder, goesOn), header, bottom);
    builder.positionAtEnd(bottom);
    Value votes =
        builder.intrinsic(
            Intrinsic.AMDGCN_BALLOT, Type.I64, Flags.NONE, Variables.read(builder, goesOn));
    builder.branch(builder.compare(Predicate.NE, votes, 0), top, after);
  }
}
