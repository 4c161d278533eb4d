package gpucc.backend.flow;

import gpucc.ir.Builder;
import gpucc.ir.Constant;
import gpucc.ir.Function;
import gpucc.ir.Intrinsic;
import gpucc.ir.Predicate;
import gpucc.ir.Type;
import gpucc.ir.Value;

/** Builds questions to the active lanes. Sets of lanes are 64-bit masks. */
record Votes(int waveSize, int warpSize) {
  static Votes of(Function function, int waveSize) {
    return new Votes(waveSize, Effects.hasCudaWarps(function) ? 32 : waveSize);
  }

  Value ofWave(Builder builder, Value condition) {
    Value lanes = builder.intrinsic(Intrinsic.AMDGCN_BALLOT, Type.integer(waveSize), 0, condition);
    return builder.resize(lanes, Type.I64, false);
  }

  /** Numbers the lanes from the start of the asking lane's warp. */
  Value ofWarp(Builder builder, Value condition) {
    Value lanes = ofWave(builder, condition);
    if (warpSize == waveSize) return lanes;
    // This counts the lanes below in the lower half, so it stops at 32.
    Value below = builder.intrinsic(Intrinsic.AMDGCN_MBCNT_LO, Constant.i32(-1), Constant.i32(0));
    Value own =
        builder.select(
            builder.compare(Predicate.EQ, below, warpSize),
            builder.trunc(builder.lshr(lanes, warpSize), Type.I32),
            builder.trunc(lanes, Type.I32));
    return builder.zext(own, Type.I64);
  }

  Value any(Builder builder, Value condition) {
    return builder.compare(Predicate.NE, ofWave(builder, condition), 0);
  }
}
