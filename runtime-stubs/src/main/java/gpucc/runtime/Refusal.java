package gpucc.runtime;

import gpucc.runtime.abi.HipError;

/** Ends the current call with an error. */
final class Refusal extends RuntimeException {
  private static final long serialVersionUID = 1;

  final HipError error;

  Refusal(HipError error) {
    super(null, null, false, false);
    this.error = error;
  }

  static void unless(boolean condition, HipError error) {
    if (!condition) throw new Refusal(error);
  }
}
