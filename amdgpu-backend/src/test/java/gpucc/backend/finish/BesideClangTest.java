package gpucc.backend.finish;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import gpucc.isa.Target;
import gpucc.isa.object.CodeObject;
import gpucc.isa.program.Function;
import gpucc.testing.Oracle;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Waits and hazards beside clang's: wherever gpucc inserts less, there is a known reason. */
class BesideClangTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "gfx803",
        "gfx906",
        "gfx90a",
        "gfx942",
        "gfx1010",
        "gfx1030",
        "gfx1100",
        "gfx1201",
        "gfx1250",
        "gfx1100 -mwavefrontsize64"
      })
  void everyDifferenceIsExplained(String flags, @TempDir Path directory) throws IOException {
    Path source =
        Files.write(
            directory.resolve("k.hip"),
            BesideClangTest.class.getResourceAsStream("mixture.hip").readAllBytes());
    Path code = directory.resolve("k.co");
    Oracle.tool(
            "clang++-22",
            "-O3",
            "--cuda-device-only",
            "--no-gpu-bundle-output",
            "-nogpuinc",
            "-nogpulib",
            "-mllvm",
            "-amdgpu-enable-vopd=" + !flags.equals("gfx1250"),
            "-c",
            source,
            "-o",
            code)
        .with((Object[]) ("--offload-arch=" + flags).split(" "))
        .output();
    Restoration restoration = compare(List.of(code));
    assertEquals("", String.join("\n", restoration.unexplained));
    assertTrue(restoration.counts.get("wait: as strong") > 20, restoration.counts.toString());
  }

  private static Restoration compare(List<Path> files) throws IOException {
    Restoration restoration = null;
    for (Path file : files) {
      CodeObject object = CodeObject.read(ByteBuffer.wrap(Files.readAllBytes(file)));
      Target target = object.target();
      if (restoration == null) restoration = new Restoration(target);
      for (Function function : ClangFunctions.of(object)) {
        restoration.waits(function);
        restoration.hazards(function);
      }
    }
    return restoration;
  }

  /** Prints the comparison for any code objects of one target. */
  public static void main(String[] files) throws IOException {
    Restoration restoration = compare(List.of(files).stream().map(Path::of).toList());
    restoration.unexplained.forEach(System.out::println);
    System.out.println(restoration.counts);
  }
}
