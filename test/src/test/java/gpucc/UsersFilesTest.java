package gpucc;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import gpucc.testing.Command;
import gpucc.testing.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A slip on the command line costs no file, and no output is lost unnoticed. */
class UsersFilesTest {
  private final Scratch scratch;

  UsersFilesTest(@TempDir Path directory) {
    scratch = new Scratch(directory);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "-o a.cu absent|cannot read 'absent'",
        "-o program absent.cu|cannot read 'absent.cu'",
        "-E -o a.cu absent.cu|cannot read 'absent.cu'",
        "-o a.cu program|would replace a source file",
        "-o a.cu b.cu|would replace a source file",
        "-c b.cu -o a.h --offload-arch=absent|would replace a source file",
        "-c b.cu -MD -MF a.h|would replace a source file",
        "-c a.cu -o ./a.cu|also an input",
        "-c a.cu -MD -MF a.cu|also an input",
        "-c a.cu -include program -o program|also an input",
        "-c a.cu @flags -o flags|also an input",
        "-c a.cu other/a.cu|two outputs",
        "-c a.cu -o program -MD -MF ./program|two outputs",
        "-M -MF rule -o program broken.cu|absent.h"
      })
  void everyFileSurvives(String line, String message) throws IOException {
    List<String> names = List.of("a.cu", "b.cu", "other/a.cu", "a.h", "program", "flags");
    for (String name : names) scratch.write(name, "\n");
    scratch.write("broken.cu", "#include \"absent.h\"\n");
    Command.Result result = scratch.gpucc(line).run();
    assertTrue(result.status() == 1 && result.err().contains(message), result.err());
    for (String name : names) assertEquals("\n", Files.readString(scratch.path(name)), name);
  }

  @Test
  void anEarlierOutputIsReplacedWhateverItsName() {
    scratch.write("a.cl", "kernel void k() {}");
    for (int run = 0; run < 2; run++) {
      scratch.gpucc("a.cl -o binary.cl").output();
      scratch.gpucc("-E a.cl -o expanded.cl").output();
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"-E a.cl", "-M a.cl", "a.cl -o -", "--version", "-E -Xcompiler --version a.c"})
  void aFullStandardOutputIsAnError(String line) {
    scratch.write("a.cl", "kernel void k() {}");
    scratch.write("a.c", "");
    Command.Result result =
        Command.of(
                "sh", "-c", "\"$0\" " + line + " > /dev/full", Project.home().resolve("bin/gpucc"))
            .in(scratch.directory())
            .run();
    assertTrue(result.status() == 1 && result.err().contains("standard output"), result.err());
  }

  @Test
  void theHostToolsKeepTheirStreams() {
    scratch.write("a.c", "#warning careful\nint main() {}\n");
    Command.Result result = scratch.gpucc("a.c -Wl,--print-map").run();
    assertTrue(result.out().contains("Memory Configuration") && !result.out().contains("careful"));
    assertTrue(result.err().contains("careful") && !result.err().contains("Memory Configuration"));
  }
}
