package gpucc.backend.matrix;

import gpucc.backend.flow.BlockOrder;
import gpucc.backend.flow.Divergence;
import gpucc.ir.Block;
import gpucc.ir.Builder;
import gpucc.ir.Instruction;
import gpucc.ir.Op;
import gpucc.ir.Value;

/**
 * Says where new code goes. All that is derived from an instruction goes before the same later one,
 * so it stands in the order in which it was made.
 */
final class Places {
  private final BlockOrder order;
  private final Divergence divergence;
  private final int[] ranks;
  private final Instruction[] anchors;
  private final Instruction[] starts;

  Places(Attendance attendance, Groups groups) {
    order = attendance.order;
    divergence = attendance.divergence;
    ranks = new int[order.blocks().getFirst().function().valueCount()];
    anchors = new Instruction[ranks.length];
    starts = new Instruction[order.blocks().size()];
    int rank = ranks.length;
    for (Block block : order.blocks().reversed()) {
      Instruction anchor = block.terminator();
      for (Instruction it = anchor; it != null; it = it.previous()) {
        ranks[it.id()] = rank--;
        anchors[it.id()] = anchor;
        if (!it.is(Op.PHI) && !groups.continues(it)) anchor = it;
      }
      starts[block.id()] = anchor;
    }
  }

  /** Grows along the program. What is no instruction comes first. */
  int rank(Value value) {
    return value instanceof Instruction it ? ranks[it.id()] : 0;
  }

  Value later(Pair pair) {
    return rank(pair.upper()) > rank(pair.lower()) ? pair.upper() : pair.lower();
  }

  Block home(Pair pair) {
    return later(pair) instanceof Instruction it ? it.block() : order.blocks().getFirst();
  }

  Builder after(Pair pair) {
    if (!(later(pair) instanceof Instruction it)) return atStart(home(pair));
    Builder builder = Builder.before(anchors[it.id()]);
    builder.setLocation(it.location());
    return builder;
  }

  Builder atStart(Block block) {
    return Builder.before(starts[block.id()]);
  }

  /** Whether a block's innermost loop, if it has one, also holds another block. */
  boolean encloses(Block outer, Block inner) {
    return order.contains(order.loopOf(outer.id()), inner.id());
  }

  /** The first block on the way from a definition to its use that is in no loop of its own. */
  Block firstOutside(Block definition, Block use) {
    Block found = use;
    for (int id = use.id(); id > definition.id(); id = order.dominator(id)) {
      if (encloses(order.blocks().get(id), use)) found = order.blocks().get(id);
    }
    return found;
  }

  int loopDepth(Block block) {
    int depth = 0;
    for (int loop = order.loopOf(block.id()); loop != BlockOrder.NONE; loop = order.parent(loop)) {
      depth++;
    }
    return depth;
  }

  boolean isUniform(Value value, Block use) {
    return divergence.isUniformAt(value, use.id());
  }
}
