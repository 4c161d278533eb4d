package gpucc.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import gpucc.cli.options.Request;
import gpucc.driver.Driver;
import gpucc.driver.job.DriverMessage;
import gpucc.driver.job.Listener;
import gpucc.frontend.diagnostics.Diagnostic;
import gpucc.frontend.diagnostics.Diagnostics;
import gpucc.frontend.diagnostics.SarifRenderer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToIntFunction;
import org.slf4j.LoggerFactory;

/**
 * The terminal's side of a run. Text is shown as it comes, and SARIF as one log for the whole run.
 */
final class Console implements Listener {
  private final Request request;
  private final List<Diagnostic> forSarif = new ArrayList<>();

  Console(Request request) {
    this.request = request;
  }

  /** Runs a job and shows what it has to say. The status is the job's own, or 1 if it fails. */
  int statusOf(ToIntFunction<Diagnostics> job) {
    Diagnostics diagnostics = new Diagnostics(request.warnings);
    Integer status = Driver.attempt(this, diagnostics, () -> job.applyAsInt(diagnostics));
    show(diagnostics);
    return status == null ? 1 : status;
  }

  /** These stay warnings under {@code -Werror}, which is about the program. */
  void warnOfUnfollowedFlags() {
    if (request.warnings == Diagnostics.Warnings.IGNORE) return;
    Diagnostics diagnostics = new Diagnostics();
    for (String flag : request.unfollowed) {
      diagnostics.reportAt(null, DriverMessage.UNFOLLOWED_FLAG, flag);
    }
    show(diagnostics);
  }

  private synchronized void show(Diagnostics diagnostics) {
    if (request.sarif) {
      forSarif.addAll(diagnostics.all());
    } else if (!diagnostics.all().isEmpty()) {
      System.err.writeBytes(diagnostics.render(request.options.colour).getBytes(UTF_8));
    }
  }

  @Override
  public void report(byte[] text) {
    System.err.writeBytes(text);
  }

  /** Only {@code -v} starts Logback, which complains if a second thread logs meanwhile. */
  @Override
  public synchronized void took(String job, long nanoseconds) {
    if (request.verbose) {
      LoggerFactory.getLogger(Console.class)
          .info("{} ms {}", String.format("%7.1f", nanoseconds / 1e6), job);
    }
  }

  @Override
  public synchronized void crashed(Throwable problem) {
    if (request.verbose) LoggerFactory.getLogger(Console.class).error("internal error", problem);
  }

  @Override
  public synchronized void toolPrinted(byte[] output, byte[] messages, boolean failed) {
    Output.toStandardOutput(output);
    if (request.sarif) {
      forSarif.addAll(ToolMessages.read(new String(messages, UTF_8), failed));
    } else {
      System.err.writeBytes(messages);
    }
  }

  /** Whether the SARIF log, if one is due, could be written. */
  synchronized boolean finish() {
    if (request.sarif && (!forSarif.isEmpty() || request.goal == Request.Goal.CHECK)) {
      System.err.writeBytes(SarifRenderer.render(forSarif).getBytes(UTF_8));
      return !System.err.checkError();
    }
    return true;
  }
}
