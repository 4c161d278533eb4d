package gpucc.backend.matrix;

import gpucc.backend.flow.BlockOrder;
import gpucc.ir.Block;
import gpucc.ir.Instruction;
import gpucc.ir.Local;
import gpucc.ir.Op;
import gpucc.ir.Use;
import gpucc.ir.Value;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The pairs that exist only in the matrix unit's {@link Layout}. It grows from the products'
 * results through all that a program does alike to both tiles: phis, arithmetic and fixed shuffles.
 * So the sums of a loop, and a softmax between two products, never change their layout.
 */
final class Web {
  final Layout layout;
  private final Reach reach;
  private final Groups groups;
  private final LaneTables tables;
  private final Set<Pair> grown = new LinkedHashSet<>();
  private final Map<Value, Pair> byMember = new HashMap<>();
  private final ArrayDeque<Pair> work = new ArrayDeque<>();

  Web(List<Square> squares, Layout layout, Reach reach, Groups groups, LaneTables tables) {
    this.layout = layout;
    this.reach = reach;
    this.groups = groups;
    this.tables = tables;
    for (Square square : squares) {
      for (Product product : square.products()) {
        add(product.result(0));
        add(product.result(1));
      }
    }
    while (!work.isEmpty()) growFrom(work.pop());
    work.addAll(grown);
    while (!work.isEmpty()) prune(work.pop());
  }

  /** The pairs that are not products' results. */
  Set<Pair> grown() {
    return grown;
  }

  @Nullable Pair pairOf(Value member) {
    return byMember.get(member);
  }

  private void add(Pair pair) {
    byMember.put(pair.upper(), pair);
    byMember.put(pair.lower(), pair);
    work.add(pair);
  }

  private void growFrom(Pair pair) {
    List<Use> others = usesInOrder(pair.lower());
    for (Use use : usesInOrder(pair.upper())) {
      Instruction upper = use.user();
      Instruction best = null;
      for (Use other : others) {
        Instruction lower = other.user();
        if (fit(use, other) && (best == null || kinship(upper, lower) > kinship(upper, best))) {
          best = lower;
        }
      }
      if (best == null || !(upper.is(Op.PHI) || groups.join(upper, best))) continue;
      int index = use.index();
      if (upper.op().isCommutative() && !best.operand(index).equals(pair.lower())) {
        best.setOperand(1 - index, best.operand(index));
        best.setOperand(index, pair.lower());
        others = usesInOrder(pair.lower());
      }
      grown.add(new Pair(upper, best));
      add(new Pair(upper, best));
    }
  }

  private static List<Use> usesInOrder(Value value) {
    List<Use> uses = new ArrayList<>(((Local) value).uses());
    uses.sort(Comparator.comparingInt(use -> use.user().id()));
    return uses;
  }

  private boolean fit(Use use, Use other) {
    Instruction upper = use.user();
    Instruction lower = other.user();
    Block block = upper.block();
    if (upper == lower
        || block != lower.block()
        || byMember.containsKey(upper)
        || byMember.containsKey(lower)
        || upper.type().bits() > Integer.SIZE
        || (!reach.attends(block) && isInDivergentLoop(block))) {
      return false;
    }
    if (upper.is(Op.PHI)) {
      return lower.is(Op.PHI) && use.block() == other.block() && reach.arrivesTogether(block);
    }
    if (tables.patternOf(upper, 0) != null) return tables.patternOf(lower, 1) != null;
    return Likeness.areAlike(upper, lower)
        && (use.index() == other.index() || upper.op().isCommutative());
  }

  private boolean isInDivergentLoop(Block block) {
    return reach.attendance().divergence.leavesDivergentLoop(block.id(), 0);
  }

  /** How well the operands of two like instructions would pair. */
  private int kinship(Instruction upper, Instruction lower) {
    int score = 0;
    for (Value first : upper.operands()) {
      for (Value second : lower.operands()) {
        if (first.equals(second) || new Pair(first, second).equals(byMember.get(first))) {
          score += 2;
        } else if (first instanceof Instruction it && second.is(it.op())) {
          score++;
        }
      }
    }
    return score;
  }

  /**
   * Where lanes may be missing, words that move are lost. That is harmless if the program looks at
   * them only where all lanes have come.
   */
  private void prune(Pair pair) {
    if (!grown.contains(pair) || (isSafe(pair.upper()) && isSafe(pair.lower()))) return;
    grown.remove(pair);
    for (Value member : List.of(pair.upper(), pair.lower())) {
      byMember.remove(member);
      for (Value operand : ((Instruction) member).operands()) {
        Pair source = byMember.get(operand);
        if (source != null) work.add(source);
      }
    }
  }

  private boolean isSafe(Value member) {
    Instruction it = (Instruction) member;
    BlockOrder order = reach.attendance().order;
    for (Use use : it.uses()) {
      if (byMember.containsKey(use.user())) continue;
      int id = use.block().id();
      while (id >= it.block().id() && !reach.attends(order.blocks().get(id))) {
        id = order.dominator(id);
      }
      if (id < it.block().id()) return false;
    }
    return true;
  }
}
