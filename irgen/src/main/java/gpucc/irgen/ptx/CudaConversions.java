package gpucc.irgen.ptx;

import gpucc.ir.Builder;
import gpucc.ir.Constant;
import gpucc.ir.Flags;
import gpucc.ir.Intrinsic;
import gpucc.ir.Predicate;
import gpucc.ir.Type;
import gpucc.ir.Value;

/** What PTX's {@code cvt} does with a floating value, and so what a cast does in CUDA. */
public final class CudaConversions {
  private CudaConversions() {}

  /** It clamps. NaN gives 0, or the top bit where either type has 64 bits. */
  public static Value toInteger(Builder builder, Value value, Type to, boolean isSigned) {
    Value clamped =
        builder.intrinsic(
            isSigned ? Intrinsic.FPTOSI_SAT : Intrinsic.FPTOUI_SAT, to, Flags.NONE, value);
    if (to.bits() != 64 && value.type().bits() != 64) return clamped;
    return builder.select(
        builder.compare(Predicate.FUNO, value, value),
        Constant.of(to, 1L << (to.bits() - 1)),
        clamped);
  }
}
