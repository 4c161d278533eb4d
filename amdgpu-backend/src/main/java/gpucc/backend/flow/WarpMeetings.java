package gpucc.backend.flow;

import gpucc.ir.Block;
import gpucc.ir.Function;
import gpucc.ir.Instruction;
import gpucc.ir.Value;
import gpucc.ir.analysis.Dominators;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Lets lanes on different sides of a divergent branch meet at the shuffles and votes whose masks
 * name them, as they do on NVIDIA's GPUs. An operation that finds all its lanes runs in place. The
 * lanes at any other go to the {@link WaitingRoom}, and the wave goes on with the rest.
 */
public final class WarpMeetings {
  private WarpMeetings() {}

  public static void run(Function function, Effects effects, int waveSize) {
    Map<Instruction, Value> masks = SyncMasks.of(function, effects);
    if (blocksOf(masks).cardinality() < 2) return;
    Normalizer.run(function);
    BlockOrder order = new BlockOrder(function);
    masks = SyncMasks.of(function, effects);
    List<Block> rivals = findRivals(function, order, blocksOf(masks), waveSize);
    if (rivals.isEmpty()) return;

    Block start = order.blocks().get(order.commonDominator(rivals));
    Set<Block> inside = Turns.between(start, rivals);
    List<Block> region = new ArrayList<>();
    List<Instruction> operations = new ArrayList<>();
    List<Instruction> barriers = new ArrayList<>();
    for (Block block : order.blocks()) {
      if (!inside.contains(block)) continue;
      region.add(block);
      for (Instruction it : block) {
        if ((effects.of(it) & Effects.WAVE) != 0) barriers.add(it);
        else if (masks.containsKey(it) && effects.canJoin(it, it)) operations.add(it);
      }
    }
    WaitingRoom room = new WaitingRoom(start, effects, Votes.of(function, waveSize));
    for (Instruction it : operations) room.addOperation(it, Objects.requireNonNull(masks.get(it)));
    for (Instruction it : barriers) room.addBarrier(it);
    room.finish(region);
    // The new edges have parted operations from their masks.
    SyncMasks.drop(function, effects);
  }

  private static BitSet blocksOf(Map<Instruction, Value> masks) {
    BitSet blocks = new BitSet();
    for (Instruction it : masks.keySet()) blocks.set(it.block().id());
    return blocks;
  }

  /** The marked blocks of each divergent branch that has some on both sides before they join. */
  private static List<Block> findRivals(
      Function function, BlockOrder order, BitSet marked, int waveSize) {
    List<Block> blocks = order.blocks();
    Dominators after = Dominators.post(function);
    Divergence divergence = null;
    BitSet[] ahead = new BitSet[blocks.size()];
    BitSet rivals = new BitSet();
    for (Block block : blocks.reversed()) {
      BitSet own = new BitSet();
      own.set(block.id(), marked.get(block.id()));
      List<BitSet> sides = new ArrayList<>(2);
      for (Block target : block.successors()) {
        if (target.id() > block.id()) sides.add(ahead[target.id()]);
      }
      sides.forEach(own::or);
      ahead[block.id()] = own;
      if (sides.size() < 2 || sides.get(0).equals(sides.get(1))) continue;
      BitSet found = (BitSet) own.clone();
      found.clear(block.id());
      Block join = after.immediate(block);
      if (join != null && join.id() > block.id()) found.andNot(ahead[join.id()]);
      if (!found.intersects(sides.get(0))
          || !found.intersects(sides.get(1))
          || isChain(found, ahead)) {
        continue;
      }
      if (divergence == null) divergence = new Divergence(function, order, waveSize);
      if (divergence.isDivergent(block.terminator())) rivals.or(found);
    }
    List<Block> result = new ArrayList<>();
    for (int id = rivals.nextSetBit(0); id >= 0; id = rivals.nextSetBit(id + 1)) {
      result.add(blocks.get(id));
    }
    return result;
  }

  /** Whether one lane could run them all. */
  private static boolean isChain(BitSet blocks, BitSet[] ahead) {
    for (int id = blocks.nextSetBit(0), next; (next = blocks.nextSetBit(id + 1)) >= 0; id = next) {
      if (!ahead[id].get(next)) return false;
    }
    return true;
  }
}
