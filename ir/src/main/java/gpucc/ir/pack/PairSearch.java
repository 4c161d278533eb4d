package gpucc.ir.pack;

import gpucc.ir.Constant;
import gpucc.ir.Instruction;
import gpucc.ir.Local;
import gpucc.ir.Op;
import gpucc.ir.Value;
import gpucc.ir.analysis.Uniformity;
import gpucc.ir.pack.Lanes.Place;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the pairs of one block. From the last operation back, it tries a few like operations as
 * partners, pairs their sources as far up as they stay alike, and keeps the tree that saves most.
 * Gains are in tenths of an instruction.
 */
final class PairSearch {
  private static final int SAVED = 10;
  private static final int MOVE = 10;
  private static final int SHARED_MOVE = 6;
  private static final int CANDIDATES = 5;
  private static final int LARGEST_TREE = 48;

  record Pack(Operation low, Operation high) {}

  private record Together(Value first, Value second) {
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Together that
          && first.equals(that.first)
          && second.equals(that.second);
    }

    @Override
    public int hashCode() {
      return 31 * first.hashCode() + second.hashCode();
    }
  }

  private final Map<Instruction, Operation> operations;
  private final Map<Instruction, Integer> levels;
  private final Uniformity uniformity;

  /** The values that are meant to share a register, each naming the other. */
  private final Map<Value, Value> partners;

  private final Set<Together> copied = new HashSet<>();
  private final Set<Instruction> packed = new HashSet<>();
  private final List<Pack> packs = new ArrayList<>();

  PairSearch(
      Map<Instruction, Operation> operations,
      Map<Instruction, Integer> levels,
      Uniformity uniformity,
      Map<Value, Value> partners) {
    this.operations = operations;
    this.levels = levels;
    this.uniformity = uniformity;
    this.partners = partners;
  }

  List<Pack> search(List<Instruction> instructions) {
    Map<Integer, List<Instruction>> alike = new HashMap<>();
    for (Instruction i : instructions) {
      if (operations.containsKey(i)) {
        alike.computeIfAbsent(shape(i), shape -> new ArrayList<>()).add(i);
      }
    }
    for (Instruction i : instructions.reversed()) {
      List<Instruction> earlier = operations.containsKey(i) ? alike.get(shape(i)) : null;
      if (earlier == null) continue;
      earlier.removeLast();
      if (packed.contains(i)) continue;
      List<Instruction> candidates = new ArrayList<>();
      if (partners.get(i) instanceof Instruction promised) {
        candidates.add(promised);
      } else {
        for (int n = earlier.size() - 1;
            n >= 0 && n >= earlier.size() - 4 * CANDIDATES && candidates.size() < CANDIDATES;
            n--) {
          if (!partners.containsKey(earlier.get(n))) candidates.add(earlier.get(n));
        }
      }
      Tree best = null;
      for (Instruction other : candidates) {
        Tree tree = areAlike(other, i) ? new Tree(other, i) : null;
        if (tree != null && tree.gain > (best == null ? 0 : best.gain)) best = tree;
      }
      if (best != null) best.commit();
    }
    return packs;
  }

  private int shape(Instruction i) {
    Operation operation = operations.get(i);
    return operation == null ? -1 : levels.getOrDefault(i, 0) * 8 + operation.kind().ordinal();
  }

  private boolean areAlike(Value a, Value b) {
    return a != b
        && a instanceof Instruction x
        && b instanceof Instruction y
        && shape(x) >= 0
        && shape(x) == shape(y)
        && !packed.contains(x)
        && !packed.contains(y);
  }

  /** The pairs that follow from pairing two operations, and what they would save. */
  private final class Tree {
    private final Map<Value, Value> newPartners = new HashMap<>();
    private final List<Together> newCopies = new ArrayList<>();
    private final List<Pack> newPacks = new ArrayList<>();
    private final List<Instruction> phis = new ArrayList<>();
    int gain;

    Tree(Instruction first, Instruction second) {
      Place a = Lanes.destination(first);
      Place b = Lanes.destination(second);
      boolean stored = a != null && b != null && a.sharesPairWith(b);

      if (stored) {
        gain += SAVED;
      } else if (a != null || b != null || (!partners.containsKey(first) && !feedsPhi(first))) {
        gain -= MOVE;
      }
      if (a != null && stored && a.index() % 2 == 1) grow(second, first);
      else grow(first, second);
      for (Instruction phi : phis) chargeIncoming(phi);
    }

    private static boolean feedsPhi(Instruction value) {
      for (Instruction user : value.users()) {
        if (user.is(Op.PHI)) return true;
      }
      return false;
    }

    private @Nullable Value partner(Value value) {
      return newPartners.getOrDefault(value, partners.get(value));
    }

    private void join(Value a, Value b) {
      newPartners.put(a, b);
      newPartners.put(b, a);
    }

    private void grow(Instruction first, Instruction second) {
      Operation low = operations.get(first);
      Operation high = operations.get(second);
      if (low == null || high == null) return;
      if (affinity(low, high.swapped()) > affinity(low, high)) high = high.swapped();
      join(first, second);
      newPacks.add(new Pack(low, high));
      gain += SAVED;
      int uniformSources = 0;
      for (int n = 0; n < low.sources().size(); n++) {
        Operation.Source a = low.sources().get(n);
        Operation.Source b = high.sources().get(n);
        if (a.negated() != b.negated()) gain -= MOVE;
        if (!uniformity.varies(a.value())
            && !uniformity.varies(b.value())
            && uniformSources++ > 0
            && !(a.value() instanceof Constant)) {
          gain -= MOVE / 2;
        }
        gather(a.value(), b.value());
      }
    }

    private int affinity(Operation low, Operation high) {
      int total = 0;
      for (int n = 0; n < 2; n++) {
        Value a = low.sources().get(n).value();
        Value b = high.sources().get(n).value();
        if (isInPlace(a, b) || areAlike(a, b)) {
          total += 4;
        } else if (uniformity.varies(a) == uniformity.varies(b)) {
          total += a instanceof Instruction x && b.is(x.op()) ? 2 : 1;
        }
        if (low.sources().get(n).negated() != high.sources().get(n).negated()) total -= 2;
      }
      return total;
    }

    private boolean isInPlace(Value a, Value b) {
      if (a.equals(b) || partner(a) == b) return true;
      Place x = Lanes.origin(a);
      Place y = Lanes.origin(b);
      return x != null && y != null && x.sharesPairWith(y);
    }

    private void gather(Value a, Value b) {

      if (a instanceof Constant.Fp x && b instanceof Constant.Fp y) {
        // A packed instruction takes no literal, and these are the numbers that need none.
        boolean inline =
            x.equals(y) && List.of(0.0, 0.5, 1.0, 2.0, 4.0).contains(Math.abs(x.value()));
        if (!inline) copy(a, b, x.equals(y) ? MOVE / 2 : MOVE);
      } else if (isInPlace(a, b)) {
        if (a != b && partner(a) != b) gain += SAVED / 2;
      } else if (!isFree(a) || !isFree(b)) {
        copy(a, b, isShared(a) && isShared(b) ? SHARED_MOVE : MOVE);
      } else if (areAlike(a, b) && newPacks.size() < LARGEST_TREE) {
        grow((Instruction) a, (Instruction) b);
      } else {
        join(a, b);
        if (a.is(Op.PHI)
            && b.is(Op.PHI)
            && ((Instruction) a).block() == ((Instruction) b).block()) {
          phis.add((Instruction) a);
        } else if (!areAlike(a, b)) {
          gain -= MOVE;
        }
      }
    }

    /** Whether register allocation can still put the value wherever it is wanted. */
    private boolean isFree(Value value) {
      return value instanceof Instruction
          && uniformity.varies(value)
          && partner(value) == null
          && Lanes.origin(value) == null;
    }

    private static boolean isShared(Value value) {
      return value instanceof Local local && !local.hasOneUse();
    }

    private void copy(Value a, Value b, int cost) {
      Together key = new Together(a, b);
      if (copied.contains(key) || newCopies.contains(key)) return;
      newCopies.add(key);
      gain -= cost;
    }

    private void chargeIncoming(Instruction phi) {
      if (!(partner(phi) instanceof Instruction other)) return;
      for (int n = 0; n < phi.operandCount(); n++) {
        Value a = phi.operand(n);
        Value b = other.incomingValue(phi.incomingBlock(n));
        if (isInPlace(a, b) || a instanceof Constant || b instanceof Constant) continue;
        if (isFree(a) && isFree(b) && !a.is(Op.PHI) && !b.is(Op.PHI)) join(a, b);
        else gain -= MOVE / 2;
      }
    }

    void commit() {
      partners.putAll(newPartners);
      copied.addAll(newCopies);
      for (Pack pack : newPacks) {
        packs.add(pack);
        packed.add(pack.low().result());
        packed.add(pack.high().result());
      }
    }
  }
}
