package gpucc.cli.jobs;

import gpucc.frontend.diagnostics.FatalError;
import gpucc.ir.CompileException;
import java.util.function.Supplier;
import org.slf4j.LoggerFactory;

/** Shows each job and its time under {@code -v}. Otherwise Logback is never started. */
public record JobLog(boolean verbose) {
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
      took(job, System.nanoTime() - start);
    }
  }

  /** Logback complains if a second thread logs while the first is starting it. */
  public synchronized void took(String job, long nanoseconds) {
    if (verbose) {
      LoggerFactory.getLogger(JobLog.class)
          .info("{} ms {}", String.format("%7.1f", nanoseconds / 1e6), job);
    }
  }

  public void trace(Throwable internalError) {
    if (verbose) LoggerFactory.getLogger(JobLog.class).error("internal error", internalError);
  }
}
