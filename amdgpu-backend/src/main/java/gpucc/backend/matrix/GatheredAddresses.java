package gpucc.backend.matrix;

import gpucc.ir.AddressSpace;
import gpucc.ir.Block;
import gpucc.ir.Builder;
import gpucc.ir.Constant;
import gpucc.ir.Flags;
import gpucc.ir.Instruction;
import gpucc.ir.Type;
import gpucc.ir.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Gathers addresses term by term. Constants, uniform terms and functions of the lane's number need
 * no shuffle, so the many addresses of an unrolled loop share a few that never change.
 */
final class GatheredAddresses {
  private static final int DEEPEST = 10;

  private final Places places;
  private final LaneTables tables;
  private final Gatherer gatherer;

  GatheredAddresses(Places places, LaneTables tables, Gatherer gatherer) {
    this.places = places;
    this.tables = tables;
    this.gatherer = gatherer;
  }

  /** The picked ones of two pointers, each with a constant added. */
  Value gather(Builder builder, Pair pointers, Pick pick, long upperOffset, long lowerOffset) {
    Sum sum = new Sum(builder, pointers.type(), pick.size());
    Arrays.setAll(sum.byLane, lane -> pick.tile(lane) == 0 ? upperOffset : lowerOffset);
    sum.add(pointers, pick);
    return sum.emit();
  }

  /** The terms of one address as it is. */
  private final class Terms {
    final long[] byLane;
    final List<Value> uniform = new ArrayList<>();
    final List<Value> varying = new ArrayList<>();
    private final Block use;

    /** Shared memory's addresses are the low words of whatever they are converted from. */
    private final boolean isNarrow;

    Terms(Value address, Block use, boolean isNarrow, int waveSize) {
      this.use = use;
      this.isNarrow = isNarrow;
      byLane = new long[waveSize];
      add(address, DEEPEST);
    }

    private void add(Value term, int depth) {
      long[] table = tables.read(term);
      if (table != null && Arrays.stream(table).allMatch(it -> Math.abs(it) < 1 << 24)) {
        Arrays.setAll(byLane, lane -> byLane[lane] + table[lane]);
      } else if (depth > 0 && term instanceof Instruction it && isSum(it)) {
        for (Value operand : it.operands()) add(operand, depth - 1);
      } else {
        (places.isUniform(term, use) ? uniform : varying).add(term);
      }
    }

    private boolean isSum(Instruction it) {
      return switch (it.op()) {
        case ADD, PTRADD -> true;
        case OR -> it.has(Flags.DISJOINT);
        case TRUNC, PTRTOINT, INTTOPTR, ZEXT, SEXT ->
            isNarrow && it.operand(0).type().bits() >= Integer.SIZE;
        case ADDRSPACECAST -> isNarrow && it.operand(0).type().addressSpace() == AddressSpace.LOCAL;
        default -> false;
      };
    }
  }

  /** The terms of a gathered address. */
  private final class Sum {
    final long[] byLane;
    private final Builder builder;
    private final Type pointer;
    private final Type integer;
    private final List<Value> uniform = new ArrayList<>();
    private final List<Value> varying = new ArrayList<>();

    Sum(Builder builder, Type pointer, int waveSize) {
      this.builder = builder;
      this.pointer = pointer;
      integer = Type.integer(pointer.bits());
      byLane = new long[waveSize];
    }

    void add(Pair pair, Pick pick) {
      Terms upper = terms(pair.upper());
      Terms lower = terms(pair.lower());
      List<Pair> pairs = matched(upper.varying, lower.varying);
      if (pairs.size() != upper.varying.size() || pairs.size() != lower.varying.size()) {
        varying.add(gatherer.gather(pair, pick, builder.block()));
        return;
      }
      Arrays.setAll(
          byLane,
          lane -> byLane[lane] + (pick.tile(lane) == 0 ? upper : lower).byLane[pick.from(lane)]);
      for (Value term : List.copyOf(upper.uniform)) {
        if (lower.uniform.remove(term) && upper.uniform.remove(term)) uniform.add(term);
      }
      if (!upper.uniform.isEmpty() || !lower.uniform.isEmpty()) {
        varying.add(tables.choose(builder, pick::tile, total(upper.uniform), total(lower.uniform)));
      }
      for (Pair term : pairs) addVarying(term, pick);
    }

    private Terms terms(Value address) {
      return new Terms(address, builder.block(), integer.isInt(32), byLane.length);
    }

    /** Equal terms go together, and the others in their order, as far as their types allow. */
    private static List<Pair> matched(List<Value> upper, List<Value> lower) {
      List<Pair> pairs = new ArrayList<>();
      List<Value> unequal = new ArrayList<>();
      List<Value> left = new ArrayList<>(lower);
      for (Value term : upper) {
        if (left.remove(term)) pairs.add(Pair.twice(term));
        else unequal.add(term);
      }
      for (int i = 0; i < Math.min(unequal.size(), left.size()); i++) {
        Pair pair = new Pair(unequal.get(i), left.get(i));
        if (pair.type().equals(pair.lower().type())) pairs.add(pair);
      }
      return pairs;
    }

    /** {@code ldmatrix} takes its addresses from other lanes. The two shuffles become one. */
    private void addVarying(Pair term, Pick pick) {
      Pick upper = tables.patternOf(term.upper(), 0);
      Pick lower = tables.patternOf(term.lower(), 1);
      if (upper != null && lower != null && integer.isInt(32)) {
        Pair sources = Pair.operands((Instruction) term.upper(), (Instruction) term.lower(), 1);
        add(sources, pick.through(upper, lower));
      } else {
        varying.add(gatherer.gather(term, pick, builder.block()));
      }
    }

    /** Adds in the order of the terms' blocks, so that a loop can leave the first ones outside. */
    private Value total(List<Value> terms) {
      List<Value> sorted = new ArrayList<>(terms);
      sorted.sort(
          Comparator.comparingInt(term -> term instanceof Instruction it ? it.block().id() : -1));
      Value total = Constant.of(integer, 0);
      for (Value term : sorted) {
        Value bits = builder.reinterpret(term, Type.integer(term.type().bits()));
        total = builder.add(total, builder.trunc(bits, integer));
      }
      return total;
    }

    Value emit() {
      long least = Arrays.stream(byLane).min().orElseThrow();
      varying.add(builder.zext(tables.emit(lane -> byLane[lane] - least), integer));
      Value base = integer.isInt(32) ? null : takePointer();
      Value address =
          base == null
              ? builder.reinterpret(builder.add(total(varying), total(uniform)), pointer)
              : builder.ptrAdd(
                  builder.ptrAdd(base, total(uniform), Flags.NONE), total(varying), Flags.NONE);
      return builder.ptrAdd(address, Constant.i64(least), Flags.NONE);
    }

    private @Nullable Value takePointer() {
      for (List<Value> terms : List.of(uniform, varying)) {
        for (int i = 0; i < terms.size(); i++) {
          if (terms.get(i).type().equals(pointer)) return terms.remove(i);
        }
      }
      return null;
    }
  }
}
