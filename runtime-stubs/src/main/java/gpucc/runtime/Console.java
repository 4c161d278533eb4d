package gpucc.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;

import gpucc.emulator.PrintSink;
import java.io.PrintStream;

/**
 * The program's standard streams, for kernels that print through ROCm's protocols, as clang's do.
 * Only a failed {@code assert} writes to standard error.
 */
public final class Console implements PrintSink {
  private volatile boolean assertionFailed;

  @Override
  public void write(byte[] text, boolean standardError) {
    if (standardError) assertionFailed = true;
    PrintStream stream = standardError ? System.err : System.out;
    stream.writeBytes(text);
    stream.flush();
  }

  /** Whether an assertion has failed since the last time this was asked. */
  boolean takeAssertionFailure() {
    boolean failed = assertionFailed;
    assertionFailed = false;
    return failed;
  }

  public static void report(String message) {
    System.err.writeBytes(("gpucc: " + message.stripTrailing() + "\n").getBytes(UTF_8));
  }
}
