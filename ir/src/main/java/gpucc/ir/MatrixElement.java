package gpucc.ir;

/** What the words of a {@link Intrinsic#GPUCC_MATRIX_PRODUCT}'s factors hold. */
public enum MatrixElement {
  HALF,
  BFLOAT,
  /** Floats with ten bits of fraction, and zeros below those. */
  TF32,
  SIGNED_BYTE;

  /** The type of the sums. */
  public Type sum() {
    return this == SIGNED_BYTE ? Type.I32 : Type.FLOAT;
  }
}
