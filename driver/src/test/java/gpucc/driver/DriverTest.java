package gpucc.driver;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import gpucc.driver.host.Workspace;
import gpucc.driver.job.Compiled;
import gpucc.driver.job.Input;
import gpucc.driver.job.InputKind;
import gpucc.driver.job.Listener;
import gpucc.driver.job.Options;
import gpucc.driver.job.Session;
import gpucc.driver.job.Targets;
import gpucc.frontend.diagnostics.Diagnostics;
import gpucc.frontend.source.SourceFile;
import gpucc.testing.Project;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The driver as a library, with text that is in no file. */
class DriverTest implements Listener {
  private final Options options = new Options();
  private final Diagnostics diagnostics = new Diagnostics();
  private final List<String> heard = new ArrayList<>();

  /** The workspace is closed, so any temporary file or process would fail the job. */
  private Compiled compile(InputKind kind, String text) {
    Workspace none = new Workspace();
    none.close();
    return new Driver(options, new Session(Project.headers(), this), none)
        .compile(
            new Input("memory", kind),
            () -> SourceFile.of("memory", text),
            List.of(Targets.parse("gfx942")),
            diagnostics);
  }

  @Test
  void openClBecomesACodeObjectInMemory() {
    options.device.resourceUsage = true;
    Compiled compiled = compile(InputKind.OPENCL, "kernel void k(global int *p) { *p = 1; }");
    assertEquals("\177ELF", new String(compiled.bytes(), 0, 4, UTF_8));
    assertTrue(heard.getFirst().startsWith("kernel 'k' for gfx942"), heard.toString());
  }

  @Test
  void badInputGivesDiagnosticsAndNoException() {
    assertNull(compile(InputKind.LLVM_IR, "define void"));
    assertTrue(diagnostics.render(false).startsWith("memory:1:"), diagnostics.render(false));
    assertEquals(List.of(), heard);
  }

  @Override
  public void report(byte[] text) {
    heard.add(new String(text, UTF_8));
  }

  @Override
  public void toolPrinted(byte[] output, byte[] messages, boolean failed) {
    heard.add("a tool ran");
  }

  @Override
  public void took(String job, long nanoseconds) {}

  @Override
  public void crashed(Throwable problem) {
    heard.add(problem.toString());
  }
}
