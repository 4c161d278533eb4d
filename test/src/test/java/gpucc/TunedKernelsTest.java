package gpucc;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import gpucc.testing.Oracle;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Kernels that were tuned to their registers keep them, and are no slower than clang's. */
class TunedKernelsTest {
  @TempDir Path directory;

  @ParameterizedTest
  @CsvSource({
    "sgemm-double-buffered, gfx1100",
    "matrix-gemm, gfx1100",
    "matrix-attention, gfx1100"
  })
  void needNoScratch(String name, String target) {
    String assembly =
        new Scratch(directory)
            .gpucc("--cuda-device-only -S -o - --offload-arch=" + target)
            .with(program(name))
            .output();
    assertTrue(assembly.contains("s_endpgm"));
    assertFalse(assembly.contains("scratch_store"));
  }

  @ParameterizedTest
  @CsvSource({"matrix-gemm, gfx1201", "matrix-attention, gfx942"})
  void takeAtMostClangsModelledCycles(String name, String target) throws IOException {
    String arch = "--offload-arch=" + target;
    Path object = directory.resolve("clang.o");
    Oracle.clangHip("-O3", arch, "-c", program(name), "-o", object).output();
    long theirs = cycles(object);
    long ours = cycles(arch, program(name));
    assertTrue(ours <= theirs, ours + " cycles beside clang's " + theirs);
  }

  private static Path program(String name) {
    return Programs.directory().resolve("kernels/" + name + ".hip");
  }

  private long cycles(Object... inputs) throws IOException {
    Scratch scratch = new Scratch(directory);
    Path statistics = scratch.write("statistics", "");
    scratch.gpucc("-o program").with(inputs).output();
    Programs.assertPasses(
        Programs.onEmulator(scratch.path("program")).env("GPUCC_STATS", statistics));
    return Pattern.compile("\"cycles\": (\\d+)")
        .matcher(Files.readString(statistics))
        .results()
        .mapToLong(match -> Long.parseLong(match.group(1)))
        .sum();
  }
}
