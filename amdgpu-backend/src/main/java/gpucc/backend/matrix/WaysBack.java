package gpucc.backend.matrix;

import gpucc.backend.flow.BlockOrder;
import gpucc.ir.Block;
import gpucc.ir.Builder;
import gpucc.ir.Constant;
import gpucc.ir.Function;
import gpucc.ir.Instruction;
import gpucc.ir.Op;
import gpucc.ir.Type;
import gpucc.ir.Use;
import gpucc.ir.Value;
import gpucc.ir.edit.DeadCode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Takes pairs back to NVIDIA's layout where the program still needs that, and as late as it can.
 */
final class WaysBack {
  /** Two stand-ins for a pair's tiles, which keep its registers alive if they are used. */
  private record Way(Block home, List<Instruction> tiles) {}

  private final Layout layout;
  private final Reach reach;
  private final BlockOrder order;

  WaysBack(Layout layout, Reach reach) {
    this.layout = layout;
    this.reach = reach;
    order = reach.attendance().order;
  }

  /** Replaces each of the map's keys, whose registers in the unit's layout are its values. */
  void replace(Function function, Map<Pair, Pair> registers) {
    List<Way> ways = new ArrayList<>();
    registers.forEach(
        (pair, held) -> {
          Block home = ((Instruction) pair.upper()).block();
          ways.add(
              new Way(home, List.of(standIn(pair.upper(), held), standIn(pair.lower(), held))));
        });
    DeadCode.run(function);
    function.renumber();
    List<Instruction> positions = ways.stream().map(this::position).toList();
    LaneTables tables = new LaneTables(function, layout.first().size());
    for (int i = 0; i < ways.size(); i++) {
      Way way = ways.get(i);
      Instruction alive = way.tiles.get(way.tiles.getFirst().isErased() ? 1 : 0);
      if (alive.isErased()) continue;
      Pair held = new Pair(alive.operand(1), alive.operand(2));
      Builder builder = Builder.before(positions.get(i));
      Pair tiles = tables.exchange(builder, held, layout.upper(), layout.lower());
      way.tiles.getFirst().replaceUsesWith(tiles.upper());
      way.tiles.getLast().replaceUsesWith(tiles.lower());
    }
  }

  private static Instruction standIn(Value tile, Pair held) {
    Instruction original = (Instruction) tile;
    Value unknown = Constant.undef(Type.I1);
    Instruction standIn =
        new Instruction(Op.SELECT, tile.type(), 0, null, unknown, held.upper(), held.lower());
    standIn.moveBefore(original.block().terminator());
    original.replaceUsesWith(standIn);
    return standIn;
  }

  private Instruction position(Way way) {
    List<Use> uses = way.tiles.stream().flatMap(tile -> tile.uses().stream()).toList();
    if (uses.isEmpty()) return way.home.terminator();
    int common = uses.getFirst().block().id();
    for (Use use : uses) {
      for (int other = use.block().id(); other != common; ) {
        if (other > common) other = order.dominator(other);
        else common = order.dominator(common);
      }
    }
    Block block = blockAbove(common, way.home);
    Instruction first = block.terminator();
    for (Use use : uses) {
      Instruction user = use.user();
      if (user.block() == block && !user.is(Op.PHI) && user.id() < first.id()) first = user;
    }
    return first;
  }

  /** The nearest dominator that has all lanes and is in no further loop. */
  private Block blockAbove(int use, Block home) {
    Block outside = null;
    for (int id = use; id >= home.id(); id = order.dominator(id)) {
      Block block = order.blocks().get(id);
      if (!order.contains(order.loopOf(id), home.id())) continue;
      if (reach.attends(block)) return block;
      if (outside == null) outside = block;
    }
    // The web has made sure that all lanes come to each use, and so they have been here.
    return outside == null ? home : outside;
  }
}
