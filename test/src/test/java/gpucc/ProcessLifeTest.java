package gpucc;

import static org.junit.jupiter.api.Assertions.assertEquals;

import gpucc.testing.Command;
import gpucc.testing.Project;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** How the runtime library lives in a process, on the emulator and on ROCm. */
class ProcessLifeTest {
  private static final String AT_EXIT = "from the host\nfrom the kernel\nfreed with 0\n";

  @TempDir Path directory;

  @Test
  void exitWaitsForKernelsAndDestructorsCanStillCall() {
    assertPrints(AT_EXIT, build("exit.cu"));
  }

  /** What the JVM keeps, the sanitizer would call leaks. */
  @Test
  void worksUnderAddressSanitizer() {
    Path program = build("exit.cu", "-Xcompiler", "-fsanitize=address");
    assertPrints(AT_EXIT, "env", "ASAN_OPTIONS=detect_leaks=0", program);
  }

  @Test
  void aLibraryWithKernelsStartsAfreshWhenItIsOpenedAgain() {
    Path plugin = build("plugin.cu", "-shared", "-Xcompiler", "-fPIC");
    Path host = directory.resolve("host");
    Command.of("cc", Programs.resource("runtime/plugin-host.c"), "-ldl", "-o", host).output();
    assertPrints("1 2\n1 2\n", host, plugin);
  }

  @Test
  void eachThreadCanHaveItsOwnDefaultStream() {
    assertPrints("PASS\n", build("per-thread.cu", "--default-stream", "per-thread"));
  }

  private Path build(String source, Object... flags) {
    Path output = directory.resolve("output");
    Project.gpucc(flags).with(Programs.resource("runtime/" + source), "-o", output).output();
    return output;
  }

  private static void assertPrints(String expected, Object... words) {
    for (Runtimes runtime : Runtimes.values()) {
      assertEquals(expected, runtime.command(words).output(), runtime.name());
    }
  }
}
