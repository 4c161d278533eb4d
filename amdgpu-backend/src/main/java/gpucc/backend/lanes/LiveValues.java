package gpucc.backend.lanes;

import gpucc.ir.Block;
import gpucc.ir.Instruction;
import gpucc.ir.Use;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Finds what is live where, by walking back from each use of a value to its definition. */
final class LiveValues {
  private LiveValues() {}

  /** For each of the {@code wanted} blocks, the values of {@code blocks} that are live into it. */
  static Map<Block, List<Instruction>> into(List<Block> wanted, List<Block> blocks) {
    Map<Block, List<Instruction>> live = new HashMap<>();
    for (Block block : wanted) live.put(block, new ArrayList<>());
    Map<Block, Instruction> lastSeen = new HashMap<>();
    List<Block> work = new ArrayList<>();
    for (Block home : blocks) {
      for (Instruction value : home) {
        for (Use use = value.firstUse(); use != null; use = use.next()) work.add(use.block());
        while (!work.isEmpty()) {
          Block block = work.removeLast();
          if (block == home || lastSeen.put(block, value) == value) continue;
          List<Instruction> values = live.get(block);
          if (values != null) values.add(value);
          work.addAll(block.predecessors());
        }
      }
    }
    return live;
  }
}
