package gpucc;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import gpucc.testing.Command;
import gpucc.testing.Project;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The mistakes with streams that the emulator reports, and right programs that it must not. */
class StreamChecksTest {
  @TempDir static Path directory;

  @BeforeAll
  static void build() {
    Project.gpucc(Programs.resource("runtime/mistakes.cu"), "-o", directory.resolve("mistakes"))
        .output();
  }

  private static Command checked(String program) {
    return Programs.onEmulator(directory.resolve(program)).env("GPUCC_CHECK", "race");
  }

  @ParameterizedTest
  @CsvSource({
    "streams, 719, read by kernel _Z7consumePKiPi in stream 2",
    "default-stream, 719, read by kernel _Z7consumePKiPi in the default stream",
    "copy-and-kernel, 719, written by a copy of 256 bytes in stream 1",
    "early-read, 719, it touched the target of a copy of 256 bytes in stream 1",
    "early-write, 719, it wrote to the source of a copy of 256 bytes in stream 1",
    "overrun, 700, 0 bytes past the end of 256 bytes of device memory",
    "deadlock, 702, wait_for"
  })
  void aMistakeIsReportedAndSticks(String mistake, int error, String message) {
    Command.Result result = checked("mistakes").with(mistake).run();
    assertEquals(error + ", then " + error + "\n", result.out(), result.err());
    assertTrue(result.err().contains(message), result.err());
    assertEquals(
        new Command.Result(0, "0, then 0\n", ""),
        checked("mistakes").with(mistake, "mended").run());
  }

  @Test
  void anOverrunWithinThePageCanBeAllowed() {
    Command lenient = checked("mistakes").env("GPUCC_CHECK", "pages");
    assertEquals("0, then 0\n", lenient.with("overrun").output());
  }

  @ParameterizedTest
  @ValueSource(strings = {"streams", "copies", "graphs", "launches", "memory"})
  void aRightProgramPasses(String name) {
    Path source = Programs.directory().resolve("runtime/" + name + ".cu");
    Project.gpucc(source, "-o", directory.resolve(name)).output();
    Programs.assertPasses(checked(name));
  }
}
