package gpucc.backend.flow;

import gpucc.backend.flow.SyncMasks.Scope;
import gpucc.ir.Block;
import gpucc.ir.Function;
import gpucc.ir.Instruction;
import gpucc.ir.analysis.Dominators;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Set;

/**
 * Lets lanes on different sides of a divergent branch meet at the shuffles and votes whose masks
 * name them, as they do on NVIDIA's GPUs. An operation that finds all its lanes runs in place. The
 * lanes at any other go to the {@link WaitingRoom}, and the wave goes on with the rest.
 */
public final class WarpMeetings {
  /**
   * A part of the function that starts at the end of one block and ends at the latest with another.
   */
  private record Region(BitSet rivals, int start, int end, Set<Block> blocks) {}

  private WarpMeetings() {}

  public static void run(Function function, Effects effects, int waveSize) {
    if (blocksOf(SyncMasks.scopes(function, effects)).cardinality() < 2) return;
    Normalizer.run(function);
    BlockOrder order = new BlockOrder(function);
    List<Scope> scopes = SyncMasks.scopes(function, effects);
    List<Region> regions = new ArrayList<>();
    for (BitSet rivals : findRivals(function, order, blocksOf(scopes), waveSize).reversed()) {
      if (!regions.isEmpty() && regions.getLast().rivals().intersects(rivals)) {
        rivals.andNot(regions.getLast().rivals());
        if (rivals.isEmpty()) continue;
        rivals.or(regions.removeLast().rivals());
      }
      Region region = regionOf(rivals, order);
      while (!regions.isEmpty() && regions.getLast().end() >= region.start()) {
        rivals.or(regions.removeLast().rivals());
        region = regionOf(rivals, order);
      }
      regions.add(region);
    }
    boolean changed = false;
    // From the end, since mending a region's values could replace the masks of later ones.
    for (Region region : regions.reversed()) {
      changed |= letMeet(region, order, scopes, effects, Votes.of(function, waveSize));
    }
    // The new edges have parted operations from their masks.
    if (changed) SyncMasks.drop(function, effects);
  }

  private static Region regionOf(BitSet rivals, BlockOrder order) {
    List<Block> blocks = new ArrayList<>();
    for (int id = rivals.nextSetBit(0); id >= 0; id = rivals.nextSetBit(id + 1)) {
      blocks.add(order.blocks().get(id));
    }
    int start = order.commonDominator(blocks);
    Set<Block> inside = Regions.between(order.blocks().get(start), blocks);
    int end = start;
    for (Block block : inside) end = Math.max(end, block.id());
    return new Region(rivals, start, end, inside);
  }

  private static boolean letMeet(
      Region region, BlockOrder order, List<Scope> scopes, Effects effects, Votes votes) {
    List<Scope> partners = partners(region, scopes);
    if (partners.isEmpty()) return false;
    List<Block> blocks =
        new ArrayList<>(order.blocks().subList(region.start() + 1, region.end() + 1));
    List<Instruction> barriers = new ArrayList<>();
    for (Block block : blocks) {
      if (region.blocks().contains(block)) barriers.addAll(effects.barriers(block));
    }
    WaitingRoom room = new WaitingRoom(order.blocks().get(region.start()), votes);
    for (Scope scope : partners) {
      for (Instruction it : scope.operations()) room.addOperation(it, scope.mask());
    }
    for (Instruction it : barriers) room.addBarrier(it);
    room.finish(blocks);
    return true;
  }

  /** The region's scopes that do the same as one in another block. */
  private static List<Scope> partners(Region region, List<Scope> scopes) {
    List<Scope> inside = new ArrayList<>(scopes);
    inside.removeIf(scope -> !region.blocks().contains(scope.block()));
    List<Scope> partners = new ArrayList<>();
    for (Scope scope : inside) {
      for (Scope other : inside) {
        if (other.block() != scope.block() && scope.isLike(other)) {
          partners.add(scope);
          break;
        }
      }
    }
    return partners;
  }

  private static BitSet blocksOf(List<Scope> scopes) {
    BitSet blocks = new BitSet();
    for (Scope scope : scopes) {
      for (Instruction it : scope.operations()) blocks.set(it.block().id());
    }
    return blocks;
  }

  /** From the last, the marked blocks of each divergent branch that has some on both sides. */
  private static List<BitSet> findRivals(
      Function function, BlockOrder order, BitSet marked, int waveSize) {
    List<Block> blocks = order.blocks();
    Dominators after = Dominators.post(function);
    Divergence divergence = null;
    BitSet[] ahead = new BitSet[blocks.size()];
    List<BitSet> rivals = new ArrayList<>();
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
      if (divergence.isDivergent(block.terminator())) rivals.add(found);
    }
    return rivals;
  }

  /** Whether one lane could run them all. */
  private static boolean isChain(BitSet blocks, BitSet[] ahead) {
    for (int id = blocks.nextSetBit(0), next; (next = blocks.nextSetBit(id + 1)) >= 0; id = next) {
      if (!ahead[id].get(next)) return false;
    }
    return true;
  }
}
