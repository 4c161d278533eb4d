package gpucc;

import gpucc.testing.Oracle;
import gpucc.testing.Project;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Builds and runs every program. {@code -Dsweep} tries each on every family at both levels. */
class ProgramsTest {
  private static final List<String> FAMILIES =
      List.of(
          "gfx942", "gfx803", "gfx1100", "gfx906", "gfx1201", "gfx90a", "gfx1030", "gfx950",
          "gfx1250");

  @TempDir Path directory;

  /** Without a sweep, each program runs optimised on gfx942, and the families take turns. */
  static Stream<Arguments> builds() {
    List<Path> programs = Programs.all().stream().map(Programs.directory()::relativize).toList();
    if (System.getProperty("sweep") != null) {
      return programs.stream()
          .flatMap(
              program ->
                  FAMILIES.stream()
                      .flatMap(
                          target ->
                              Stream.of(
                                  Arguments.of(program, "-O0", target),
                                  Arguments.of(program, "-O3", target))));
    }
    return IntStream.range(0, programs.size())
        .boxed()
        .flatMap(
            i ->
                Stream.of(
                    Arguments.of(programs.get(i), "-O3", "gfx942"),
                    Arguments.of(
                        programs.get(i),
                        i % 2 == 0 || i % FAMILIES.size() == 0 ? "-O0" : "-O3",
                        FAMILIES.get(i % FAMILIES.size()))));
  }

  @ParameterizedTest(name = "{0} {1} {2}")
  @MethodSource("builds")
  void passes(Path program, String level, String target) {
    Path executable = directory.resolve("program");
    Project.gpucc(
            level,
            "--offload-arch=" + target,
            "--verify-each",
            Programs.flagOf(program),
            Programs.directory().resolve(program),
            "-o",
            executable)
        .output();
    Programs.assertPasses(executable);
  }

  /** It multiplies pairs by a kernel argument, and gfx1250 cannot select a scalar's high word. */
  @Test
  void packedFloatsWithScalarOperandsOnGfx1250() {
    passes(Path.of("kernels/nbody.hip"), "-O3", "gfx1250");
  }

  static List<Path> kernels() {
    return Programs.in("kernels");
  }

  @ParameterizedTest
  @MethodSource("kernels")
  void clangsCodePassesOnTheEmulator(Path program) {
    Path object = directory.resolve("program.o");
    Path executable = directory.resolve("program");
    Oracle.clangHip("-O3", "--offload-arch=gfx942", "-c", program, "-o", object).output();
    Project.gpucc(object, "-o", executable).output();
    Programs.assertPasses(executable);
  }
}
