package gpucc.ir.edit;

import gpucc.ir.Builder;
import gpucc.ir.Constant;
import gpucc.ir.Flags;
import gpucc.ir.Op;
import gpucc.ir.Type;
import gpucc.ir.Value;
import gpucc.ir.analysis.Polynomial;
import gpucc.ir.analysis.Polynomial.Atom;
import gpucc.ir.analysis.Polynomial.Term;
import java.util.function.UnaryOperator;

/** Turns a {@link Polynomial} back into instructions. */
public final class Expander {
  private Expander() {}

  public static Value expand(Builder builder, Polynomial sum, Type type) {
    return expand(builder, sum, type, value -> value);
  }

  /** A power of two that all terms share is applied once, where it can merge with an addition. */
  public static Value expand(
      Builder builder, Polynomial sum, Type type, UnaryOperator<Value> substitute) {
    int shared = type.bits() - 1;
    for (Term term : sum.terms()) {
      shared = Math.min(shared, Long.numberOfTrailingZeros(term.coefficient()));
    }
    Value total = Constant.zero(type);
    for (Term term : sum.terms()) {
      Value product = Constant.of(type, 1);
      for (Atom atom : term.atoms()) {
        product =
            builder.mul(
                product, builder.resize(substitute.apply(atom.value()), type, atom.signed()));
      }
      long factor = term.coefficient() >> shared;
      total =
          builder.binary(
              factor < 0 ? Op.SUB : Op.ADD,
              total,
              builder.binary(Op.MUL, product, Math.abs(factor)),
              Flags.NONE);
    }
    return builder.binary(Op.ADD, builder.shl(total, shared), sum.constant());
  }
}
