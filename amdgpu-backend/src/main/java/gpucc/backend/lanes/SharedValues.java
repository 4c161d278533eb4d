package gpucc.backend.lanes;

import gpucc.ir.Block;
import gpucc.ir.Builder;
import gpucc.ir.Function;
import gpucc.ir.Instruction;
import gpucc.ir.Op;
import gpucc.ir.Use;
import gpucc.ir.Value;
import gpucc.ir.edit.Variables;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Carries values through the blocks where {@link StaticJoins} joins two sides. There the values of
 * both sides would be live, though each lane needs only those of its own. So a value that only one
 * side needs shares a phi, and with it a register, with one that only the other needs.
 */
final class SharedValues {
  /** After a join, a side finds its value in a phi. */
  private record Handover(Instruction value, Instruction phi, Block rest) {}

  private final Function function;
  private final Map<Block, List<Instruction>> live;
  private final List<Handover> handovers = new ArrayList<>();

  /** A forest whose trees are the stages of one variable, such as a running sum. */
  private final Map<Value, Value> parents = new HashMap<>();

  /**
   * Looks at the function before any sides are joined.
   *
   * @param rests the blocks after each operation that will be joined
   * @param differs whether a value is in a VGPR anyway; the others are left as they are
   */
  SharedValues(Function function, List<Block> rests, Predicate<Instruction> differs) {
    this.function = function;
    live = LiveValues.into(rests, function.blocks());
    for (List<Instruction> values : live.values()) {
      values.removeIf(
          it ->
              it.type().isInt(1)
                  || it.laneMask() != null
                  || !(it.type().isFloat() || differs.test(it)));
    }
    for (Block block : function.blocks()) block.forEach(this::relate);
  }

  private void relate(Instruction it) {
    for (Value operand : it.operands()) {
      if (operand instanceof Instruction earlier
          && earlier.type().equals(it.type())
          && (it.is(Op.PHI) || earlier.hasOneUse())) {
        Value root = root(it);
        Value other = root(earlier);
        if (root != other) parents.put(other, root);
      }
    }
  }

  private Value root(Value value) {
    Value root = value;
    for (Value parent; (parent = parents.get(root)) != null; ) root = parent;
    for (Value at = value; at != null && at != root; ) at = parents.put(at, root);
    return root;
  }

  /** Pairs stages of one variable first, so that no value has to change its register. */
  void passThrough(Block hub, List<Block> sides, List<Block> rests) {
    List<Instruction> left = onlyIn(rests.get(0), rests.get(1));
    List<Instruction> right = onlyIn(rests.get(1), rests.get(0));
    for (boolean related : List.of(true, false)) {
      Map<Object, ArrayDeque<Instruction>> partners = new HashMap<>();
      for (Instruction it : right) {
        partners.computeIfAbsent(related ? root(it) : it.type(), _ -> new ArrayDeque<>()).add(it);
      }
      Set<Instruction> paired = new HashSet<>();
      for (Instruction one : left) {
        ArrayDeque<Instruction> waiting = partners.get(related ? root(one) : one.type());
        if (waiting == null || waiting.isEmpty()) continue;
        List<Instruction> pair = List.of(one, waiting.remove());
        paired.addAll(pair);
        Instruction phi = Builder.phi(hub, one.type());
        for (int side = 0; side < 2; side++) {
          phi.addIncoming(pair.get(side), sides.get(side));
          handovers.add(new Handover(pair.get(side), phi, rests.get(side)));
        }
      }
      left.removeAll(paired);
      right.removeAll(paired);
    }
  }

  private List<Instruction> onlyIn(Block rest, Block other) {
    List<Instruction> values = new ArrayList<>(live.getOrDefault(rest, List.of()));
    values.removeAll(new HashSet<>(live.getOrDefault(other, List.of())));
    return values;
  }

  /** Restores SSA form, since the joins have taken dominance from the sides' blocks. */
  void mend(List<Block> blocks) {
    Variables variables = new Variables(function);
    Map<Instruction, Instruction> slots = new LinkedHashMap<>();
    List<Instruction> others = new ArrayList<>();
    for (Block block : blocks) block.forEach(others::add);
    for (Handover handover : handovers) {
      slots.computeIfAbsent(
          handover.value(),
          value -> {
            List<Use> outside = value.uses();
            outside.removeIf(use -> use.block() == value.block());
            return variables.demote(value, outside);
          });
    }
    for (Instruction value : others) {
      if (!slots.containsKey(value)) variables.demoteOutsideUses(value);
    }
    for (Handover handover : handovers) {
      Instruction slot = Objects.requireNonNull(slots.get(handover.value()));
      Variables.write(Builder.before(handover.rest().first()), slot, handover.phi());
    }
    variables.promote();
  }
}
