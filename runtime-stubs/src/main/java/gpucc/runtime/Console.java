package gpucc.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;

import gpucc.emulator.PrintSink;

/** The program's standard streams. Only a failed {@code assert} writes to standard error. */
final class Console implements PrintSink {
  private boolean assertionFailed;

  @Override
  public void write(byte[] text, boolean standardError) {
    assertionFailed |= standardError;
    (standardError ? System.err : System.out).writeBytes(text);
  }

  /** Whether an assertion has failed since the last time this was asked. */
  boolean takeAssertionFailure() {
    boolean failed = assertionFailed;
    assertionFailed = false;
    return failed;
  }

  static void report(String message) {
    System.err.writeBytes(("gpucc: " + message.stripTrailing() + "\n").getBytes(UTF_8));
  }
}
