package gpucc.emulator.check;

import gpucc.emulator.decode.Located;

/** An instruction comes too soon after another. */
public final class OrderViolation extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final transient Located earlier;

  OrderViolation(String message, Located earlier) {
    super(message, null, false, false);
    this.earlier = earlier;
  }

  /** The instruction that had to be waited for. */
  public Located earlier() {
    return earlier;
  }
}
