package gpucc.backend.matrix;

import gpucc.backend.matrix.AddressTerms.Term;
import gpucc.ir.Block;
import gpucc.ir.Builder;
import gpucc.ir.Constant;
import gpucc.ir.Flags;
import gpucc.ir.Instruction;
import gpucc.ir.Op;
import gpucc.ir.Type;
import gpucc.ir.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Gathers addresses term by term. Constants, uniform terms and functions of the lane's number need
 * no shuffle, so the many addresses of an unrolled loop share a few that never change.
 */
final class GatheredAddresses {
  private record Shuffled(List<Term> terms, Pick pick) {}

  private final Places places;
  private final LaneTables tables;
  private final Gatherer gatherer;
  private final Map<Shuffled, Value> shuffled = new HashMap<>();

  GatheredAddresses(Places places, LaneTables tables, Gatherer gatherer) {
    this.places = places;
    this.tables = tables;
    this.gatherer = gatherer;
  }

  /** The picked ones of two pointers, each with a constant added. */
  Value gather(Builder builder, Pair pointers, Pick pick, long upperOffset, long lowerOffset) {
    Sum sum = new Sum(builder, pointers.type());
    Arrays.setAll(sum.byLane, lane -> pick.tile(lane) == 0 ? upperOffset : lowerOffset);
    sum.add(pointers, pick);
    return sum.emit();
  }

  /** Takes from both lists what they have in common. */
  private static List<Term> takeCommon(List<Term> upper, List<Term> lower) {
    List<Term> common = new ArrayList<>();
    for (Term term : List.copyOf(upper)) {
      if (lower.remove(term) && upper.remove(term)) common.add(term);
    }
    return common;
  }

  private static boolean correspond(List<Term> upper, List<Term> lower) {
    if (upper.size() != lower.size()) return false;
    for (int i = 0; i < upper.size(); i++) {
      boolean hasType = upper.get(i).value().type().equals(lower.get(i).value().type());
      if (!hasType || upper.get(i).factor() != lower.get(i).factor()) return false;
    }
    return true;
  }

  /** The terms of a gathered address. */
  private final class Sum {
    final long[] byLane = new long[tables.waveSize];
    private final Builder builder;
    private final Block use;
    private final Type pointer;
    private final Type integer;
    private final List<Term> uniform = new ArrayList<>();
    private final List<Term> varying = new ArrayList<>();

    Sum(Builder builder, Type pointer) {
      this.builder = builder;
      this.pointer = pointer;
      use = builder.block();
      integer = Type.integer(pointer.bits());
    }

    void add(Pair pair, Pick pick) {
      AddressTerms upper = terms(pair.upper());
      AddressTerms lower = terms(pair.lower());
      List<Term> common = takeCommon(upper.varying, lower.varying);
      if (!correspond(upper.varying, lower.varying)) {
        varying.add(new Term(gatherer.gather(pair, pick, use), 1));
        return;
      }
      Arrays.setAll(
          byLane,
          lane -> byLane[lane] + (pick.tile(lane) == 0 ? upper : lower).byLane[pick.from(lane)]);
      uniform.addAll(takeCommon(upper.uniform, lower.uniform));
      if (!upper.uniform.isEmpty() || !lower.uniform.isEmpty()) {
        Value ofUpper = total(builder, upper.uniform);
        Value chosen = tables.choose(builder, pick::tile, ofUpper, total(builder, lower.uniform));
        varying.add(new Term(chosen, 1));
      }
      List<Term> plain = common.stream().filter(this::isPlain).toList();
      if (plain.size() > 1) {
        common.removeAll(plain);
        addTogether(plain, pick.ofOneTile());
      }
      for (Term term : common) addVarying(Pair.twice(term.value()), term.factor(), pick);
      for (int i = 0; i < upper.varying.size(); i++) {
        Term term = upper.varying.get(i);
        addVarying(new Pair(term.value(), lower.varying.get(i).value()), term.factor(), pick);
      }
    }

    private AddressTerms terms(Value address) {
      return new AddressTerms(address, tables, it -> places.isUniform(it, use), integer.isInt(32));
    }

    /** Whether a term of a shared address is the same throughout the loop, and no shuffle. */
    private boolean isPlain(Term term) {
      Block home = places.home(Pair.twice(term.value()));
      return integer.isInt(32)
          && tables.patternOf(term.value(), 0) == null
          && places.encloses(home, use)
          && (places.loopDepth(use) == 0 || !places.encloses(use, home));
    }

    private void addTogether(List<Term> terms, Pick pick) {
      Comparator<Term> byPlace = Comparator.comparingInt(term -> places.rank(term.value()));
      List<Term> sorted = terms.stream().sorted(byPlace).toList();
      Builder home = places.after(Pair.twice(sorted.getLast().value()));
      Value sum =
          shuffled.computeIfAbsent(
              new Shuffled(sorted, pick),
              _ -> tables.shuffle(home, Pair.twice(total(home, sorted)), pick));
      varying.add(new Term(sum, 1));
    }

    /** {@code ldmatrix} takes its addresses from other lanes. The two shuffles become one. */
    private void addVarying(Pair term, long factor, Pick pick) {
      Pick upper = tables.patternOf(term.upper(), 0);
      Pick lower = tables.patternOf(term.lower(), 1);
      if (upper != null && lower != null && factor == 1 && integer.isInt(32)) {
        Pair sources = Pair.operands((Instruction) term.upper(), (Instruction) term.lower(), 1);
        add(sources, pick.through(upper, lower));
      } else {
        varying.add(new Term(gatherer.gather(term, pick, use), factor));
      }
    }

    /** Adds in the order of the terms' blocks, so that a loop can leave the first ones outside. */
    private Value total(Builder at, List<Term> terms) {
      List<Term> sorted = new ArrayList<>(terms);
      sorted.sort(
          Comparator.comparingInt(
              term -> term.value() instanceof Instruction it ? it.block().id() : -1));
      Value total = Constant.of(integer, 0);
      for (Term term : sorted) {
        Value bits = at.reinterpret(term.value(), Type.integer(term.value().type().bits()));
        total = at.add(total, at.binary(Op.MUL, at.trunc(bits, integer), term.factor()));
      }
      return total;
    }

    Value emit() {
      long least = Arrays.stream(byLane).min().orElseThrow();
      varying.add(new Term(builder.zext(tables.emit(lane -> byLane[lane] - least), integer), 1));
      Value base = integer.isInt(32) ? null : takePointer();
      Value alike = total(builder, uniform);
      Value own = total(builder, varying);
      Value address =
          base == null
              ? builder.reinterpret(builder.add(own, alike), pointer)
              : builder.ptrAdd(builder.ptrAdd(base, alike, Flags.NONE), own, Flags.NONE);
      return builder.ptrAdd(address, Constant.i64(least), Flags.NONE);
    }

    private @Nullable Value takePointer() {
      for (List<Term> terms : List.of(uniform, varying)) {
        for (int i = 0; i < terms.size(); i++) {
          if (terms.get(i).value().type().equals(pointer)) return terms.remove(i).value();
        }
      }
      return null;
    }
  }
}
