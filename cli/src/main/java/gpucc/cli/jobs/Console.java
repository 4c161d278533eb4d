package gpucc.cli.jobs;

import static java.nio.charset.StandardCharsets.UTF_8;

import gpucc.cli.options.Request;
import gpucc.frontend.diagnostics.Diagnostic;
import gpucc.frontend.diagnostics.Diagnostics;
import gpucc.frontend.diagnostics.SarifRenderer;
import java.util.ArrayList;
import java.util.List;

/** Standard error. Text is shown as it comes, and SARIF as one log for the whole run. */
public final class Console {
  private final Request request;
  private final List<Diagnostic> forSarif = new ArrayList<>();

  public Console(Request request) {
    this.request = request;
  }

  public synchronized void show(Diagnostics diagnostics) {
    if (request.sarif) {
      forSarif.addAll(diagnostics.all());
    } else if (!diagnostics.all().isEmpty()) {
      System.err.writeBytes(diagnostics.render(request.colour).getBytes(UTF_8));
    }
  }

  /** What the host compiler, the assembler or the linker printed. */
  synchronized void show(byte[] toolOutput, boolean failed) {
    if (request.sarif) {
      forSarif.addAll(ToolMessages.read(new String(toolOutput, UTF_8), failed));
    } else {
      System.err.writeBytes(toolOutput);
    }
  }

  /** Whether the SARIF log, if one is due, could be written. */
  public synchronized boolean finish() {
    if (request.sarif && (!forSarif.isEmpty() || request.goal == Request.Goal.CHECK)) {
      System.err.writeBytes(SarifRenderer.render(forSarif).getBytes(UTF_8));
      return !System.err.checkError();
    }
    return true;
  }
}
