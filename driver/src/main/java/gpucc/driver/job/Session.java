package gpucc.driver.job;

import gpucc.frontend.diagnostics.FatalError;
import gpucc.ir.CompileException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.function.Supplier;

/**
 * What the jobs of one run share.
 *
 * @param home gpucc's own directory, with its headers and libraries
 */
public record Session(Path home, Listener listener) {
  /** A file in the home directory that changes with the compiler. It is the last to be built. */
  public static final String BUILD_ID = "lib/build-id";

  /** An unexpected exception leaves with the job's name in its message. */
  public <T> T timed(String job, Supplier<T> work) {
    long start = System.nanoTime();
    try {
      return work.get();
    } catch (Failure | FatalError | CompileException expected) {
      throw expected;
    } catch (RuntimeException e) {
      throw new IllegalStateException(
          "could not " + job + ": " + (e.getMessage() == null ? e : e.getMessage()), e);
    } finally {
      listener.took(job, System.nanoTime() - start);
    }
  }

  public void reportLine(String line) {
    listener.report((line + "\n").getBytes(StandardCharsets.UTF_8));
  }
}
