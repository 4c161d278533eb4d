package gpucc.emulator.fusion;

/** A local of the generated code. A word that is used as a pair has its sign extended. */
public record Value(int id, boolean isPair) {
  /** The number of the lane that is running. */
  public static final Value LANE = new Value(0, false);

  public static final Value ZERO = new Value(1, false);

  static final int PREDEFINED = 2;
}
