package gpucc.backend.flow;

import gpucc.ir.Block;
import gpucc.ir.Function;
import gpucc.ir.Instruction;
import gpucc.ir.edit.Variables;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Helps the passes that reroute lanes through a part of a function. */
final class Regions {
  private Regions() {}

  /** The blocks on the way from one block to any of those that it dominates. */
  static Set<Block> between(Block start, List<Block> targets) {
    Set<Block> inside = new HashSet<>();
    ArrayDeque<Block> work = new ArrayDeque<>(targets);
    while (!work.isEmpty()) {
      Block block = work.pop();
      if (block != start && inside.add(block)) work.addAll(block.predecessors());
    }
    return inside;
  }

  /** Restores SSA form after new edges have taken dominance from some blocks. */
  static void mendValues(List<Block> blocks) {
    Function function = blocks.getFirst().function();
    List<Instruction> values = new ArrayList<>();
    for (Block block : blocks) {
      for (Instruction it : block) values.add(it);
    }
    Variables variables = new Variables(function);
    for (Instruction value : values) variables.demoteOutsideUses(value);
    variables.promote();
  }
}
