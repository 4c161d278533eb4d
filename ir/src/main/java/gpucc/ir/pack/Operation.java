package gpucc.ir.pack;

import gpucc.ir.Flags;
import gpucc.ir.Instruction;
import gpucc.ir.Intrinsic;
import gpucc.ir.Op;
import gpucc.ir.Value;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A scalar instruction as a packed one would do it: products fused, subtractions as negations. */
record Operation(Instruction result, Kind kind, List<Source> sources) {
  enum Kind {
    ADD,
    MULTIPLY,
    FUSED,
    MINIMUM,
    MAXIMUM
  }

  record Source(Value value, boolean negated) {
    static Source of(Value value, boolean negated) {
      return value instanceof Instruction i && i.is(Op.FNEG)
          ? of(i.operand(0), !negated)
          : new Source(value, negated);
    }
  }

  static @Nullable Operation of(Instruction i) {

    if (i.is(Op.FADD) || i.is(Op.FSUB)) return sum(i);
    if (i.is(Op.FMUL)) return plain(i, Kind.MULTIPLY);
    if (i.is(Intrinsic.FMA) || i.is(Intrinsic.FMULADD)) return plain(i, Kind.FUSED);
    if (i.is(Intrinsic.MINNUM)) return plain(i, Kind.MINIMUM);
    return i.is(Intrinsic.MAXNUM) ? plain(i, Kind.MAXIMUM) : null;
  }

  private static Operation plain(Instruction i, Kind kind) {
    List<Source> sources = new ArrayList<>();
    for (int n = 0; n < i.operandCount(); n++) sources.add(Source.of(i.operand(n), false));
    return new Operation(i, kind, sources);
  }

  private static Operation sum(Instruction i) {
    List<Source> terms =
        List.of(Source.of(i.operand(0), false), Source.of(i.operand(1), i.is(Op.FSUB)));
    for (int side = 0; side < 2; side++) {
      Source term = terms.get(side);
      if (term.value() instanceof Instruction product
          && product.is(Op.FMUL)
          && product.hasOneUse()
          && product.block() == i.block()
          && product.has(Flags.CONTRACT)
          && i.has(Flags.CONTRACT)) {
        Source first = Source.of(product.operand(0), term.negated());
        return new Operation(
            i,
            Kind.FUSED,
            List.of(first, Source.of(product.operand(1), false), terms.get(1 - side)));
      }
    }
    return new Operation(i, Kind.ADD, terms);
  }

  /** The same with its two commutative sources exchanged; a product keeps its sign in front. */
  Operation swapped() {
    List<Source> changed = new ArrayList<>(sources);
    Source a = sources.get(0);
    Source b = sources.get(1);
    boolean product = kind == Kind.MULTIPLY || kind == Kind.FUSED;
    changed.set(0, product ? new Source(b.value(), a.negated()) : b);
    changed.set(1, product ? new Source(a.value(), b.negated()) : a);
    return new Operation(result, kind, changed);
  }
}
