package gpucc;

import static org.junit.jupiter.api.Assertions.assertTrue;

import gpucc.testing.Command;
import gpucc.testing.Oracle;
import gpucc.testing.Project;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Builds and runs every program. {@code -Dsweep} tries each on every family at both levels. */
class ProgramsTest {
  private static final List<String> FAMILIES =
      List.of(
          "gfx942", "gfx803", "gfx1100", "gfx906", "gfx1201", "gfx90a", "gfx1030", "gfx950",
          "gfx1250", "gfx1010");

  @TempDir Path directory;

  static Stream<Arguments> builds() {
    return Programs.all().stream()
        .map(Programs.directory()::relativize)
        .flatMap(
            System.getProperty("sweep") == null
                ? ProgramsTest::twoBuilds
                : ProgramsTest::allBuilds);
  }

  private static Stream<Arguments> twoBuilds(Path program) {
    SplittableRandom choice = Programs.diceOf(program);
    String family = FAMILIES.get(choice.nextInt(FAMILIES.size()));
    String level = family.equals("gfx942") || choice.nextBoolean() ? "-O0" : "-O3";
    return Stream.of(Arguments.of(program, "-O3", "gfx942"), Arguments.of(program, level, family));
  }

  private static Stream<Arguments> allBuilds(Path program) {
    return FAMILIES.stream()
        .flatMap(
            target -> Stream.of("-O0", "-O3").map(level -> Arguments.of(program, level, target)));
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

  @ParameterizedTest
  @CsvSource({
    "gfx9-generic,gfx906",
    "gfx9-4-generic,gfx942",
    "gfx9-4-generic,gfx950",
    "gfx11-generic,gfx1151"
  })
  void genericCodeRunsOnItsMembersAlone(String generic, String member) {
    Path executable = directory.resolve("program");
    Path source = Programs.directory().resolve("matrices/mma-gemm.cu");
    Project.gpucc("-O3", "--offload-arch=" + generic, source, "-o", executable).output();
    Command program = Command.of(executable).env("GPUCC_DEVICE", "emulator");
    Programs.assertPasses(program.env("GPUCC_EMULATOR_TARGET", member));
    String complaint = program.env("GPUCC_EMULATOR_TARGET", "gfx1030").run().err();
    assertTrue(complaint.contains(generic + ", but the GPU is gfx1030"), complaint);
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
