package gpucc;

import static org.junit.jupiter.api.Assertions.assertEquals;

import gpucc.fuzz.Fuzz;
import gpucc.testing.Oracle;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A few seeds of each generator; {@code scripts/fuzz} runs a campaign. */
class FuzzTest {
  @ParameterizedTest
  @CsvSource({
    "kernels, 20, gfx942, 3",
    "kernels, 20, gfx1100, 3",
    "kernels, 10, gfx803, 0",
    "classes, 30, gfx942, 3",
    "volta, 40, gfx942, 3",
    "volta, 40, gfx1100, 0",
    "csmith, 8, gfx942, 3"
  })
  void randomProgramsAgreeWithTheHost(
      String generator, String count, String target, String level, @TempDir Path directory) {
    if (generator.equals("csmith")) Oracle.tool("csmith");
    assertEquals(
        0,
        Fuzz.run(
            generator,
            "--count",
            count,
            "--target",
            target,
            "--level",
            level,
            "--directory",
            directory.toString()));
  }
}
