package gpucc.ir.loop;

import gpucc.ir.Block;
import gpucc.ir.Builder;
import gpucc.ir.Instruction;
import gpucc.ir.Op;
import gpucc.ir.Value;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;

/** The values of a loop that can be computed a trip ahead, since they follow from its counters. */
final class EarlyValues {
  private static final int LONGEST_CHAIN = 24;

  private final SimpleLoop simple;
  private final Set<Value> known = new HashSet<>();

  EarlyValues(SimpleLoop simple) {
    this.simple = simple;
    // A phi counts if its next value needs only phis, itself among them.
    findFrom(new HashSet<>(simple.header().phis()));
    Set<Value> counters = new HashSet<>(simple.header().phis());
    counters.removeIf(phi -> !contains(((Instruction) phi).incomingValue(simple.latch())));
    findFrom(counters);
  }

  private void findFrom(Set<Value> phis) {
    Map<Value, Integer> depths = new HashMap<>();
    for (Value phi : phis) depths.put(phi, 0);
    for (Block block : simple.loop().blocks()) {
      for (Instruction i = block.firstNonPhi(); i != null; i = i.next()) {
        if (!i.isPure()) continue;
        int depth = 0;
        for (int n = 0; n < i.operandCount(); n++) {
          if (simple.loop().isInvariant(i.operand(n))) continue;
          depth = Math.max(depth, depths.getOrDefault(i.operand(n), LONGEST_CHAIN));
        }
        if (depth < LONGEST_CHAIN) depths.put(i, depth + 1);
      }
    }
    known.clear();
    known.addAll(depths.keySet());
  }

  boolean contains(Value value) {
    return simple.loop().isInvariant(value) || known.contains(value);
  }

  /** The first trip, as seen from the preheader. */
  Trip first(Builder builder) {
    return new Trip(builder, phi -> ((Instruction) phi).incomingValue(simple.preheader()));
  }

  /** The current trip, as seen from anywhere in the loop. */
  Trip current(Builder builder) {
    return new Trip(builder, phi -> phi);
  }

  /** Computes one trip's values at a builder, which must only move to places that it dominates. */
  final class Trip {
    private final Builder builder;
    private final UnaryOperator<Value> phis;
    private final Map<Value, Value> copies = new HashMap<>();

    private Trip(Builder builder, UnaryOperator<Value> phis) {
      this.builder = builder;
      this.phis = phis;
    }

    Trip next() {
      return new Trip(builder, phi -> value(((Instruction) phi).incomingValue(simple.latch())));
    }

    Value value(Value original) {
      if (!(original instanceof Instruction i) || simple.loop().isInvariant(i)) return original;
      if (i.is(Op.PHI)) return phis.apply(i);
      Value copy = copies.get(i);
      if (copy == null) {
        Value[] operands = i.operandArray();
        for (int n = 0; n < operands.length; n++) operands[n] = value(operands[n]);
        copy = builder.emit(i.op(), i.type(), i.flags(), i.detail(), operands);
        copies.put(i, copy);
      }
      return copy;
    }
  }
}
