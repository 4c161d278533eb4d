package gpucc.backend.lanes;

import gpucc.backend.wave.LaneValues;
import gpucc.ir.Builder;
import gpucc.ir.Constant;
import gpucc.ir.Flags;
import gpucc.ir.Function;
import gpucc.ir.Intrinsic;
import gpucc.ir.Op;
import gpucc.ir.Predicate;
import gpucc.ir.Type;
import gpucc.ir.Value;

/** How a function sees the wave, and the code that asks its active lanes something. */
record Wave(int size, boolean isCuda) {
  private static final int CUDA_WARP = 32;

  static Wave of(Function function, int size) {
    return new Wave(size, function.attributes().string(Function.CUDA_WARPS) != null);
  }

  int warpSize() {
    return isCuda ? CUDA_WARP : size;
  }

  boolean hasTwoWarps() {
    return warpSize() < size;
  }

  /** A bit for each lane of a warp. */
  Type maskType() {
    return Type.integer(warpSize());
  }

  Value ballot(Builder builder, Value condition) {
    return builder.intrinsic(Intrinsic.AMDGCN_BALLOT, Type.integer(size), Flags.NONE, condition);
  }

  Value active(Builder builder) {
    return ballot(builder, Constant.bool(true));
  }

  Value any(Builder builder, Value condition) {
    return builder.compare(Predicate.NE, ballot(builder, condition), 0);
  }

  /** Of a ballot, the part for the asking lane's warp. */
  Value ownWarp(Builder builder, Value lanes) {
    if (!hasTwoWarps()) return lanes;
    Value first = builder.binary(Op.AND, LaneValues.lane(builder, size), CUDA_WARP);
    return builder.trunc(builder.binary(Op.LSHR, lanes, builder.zext(first, Type.I64)), Type.I32);
  }

  /** The value of the lowest lane of a ballot that is not empty. */
  static Value ofFirst(Builder builder, Value lanes, Value value) {
    Value lane = builder.intrinsic(Intrinsic.CTTZ, lanes, Constant.bool(true));
    return builder.intrinsic(Intrinsic.AMDGCN_READLANE, value, builder.trunc(lane, Type.I32));
  }
}
