package gpucc;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import gpucc.testing.Command;
import gpucc.testing.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The way to a real GPU, through ROCm's real HIP runtime. {@link ProgramsTest} takes the other. */
class RocmTest {
  private static final List<Runtimes> ROCMS = List.of(Runtimes.ROCM_6_3, Runtimes.ROCM_6_0);
  private static final String RIGHT = "error 0, total 223.5\n";

  @TempDir static Path shared;
  @TempDir Path directory;

  @BeforeAll
  static void build() {
    Project.gpucc("--offload-arch=gfx942:xnack-", "--offload-arch=gfx1100", "-c")
        .with(Programs.resource("runtime/registered.hip"), "-o", object())
        .output();
    Project.gpucc(object(), "-o", program()).output();
  }

  private static Path object() {
    return shared.resolve("registered.o");
  }

  private static Path program() {
    return shared.resolve("registered");
  }

  /** With {@code -Dsweep}, every program. */
  static Stream<Arguments> builds() {
    List<Path> programs = new ArrayList<>(Programs.in("runtime"));
    for (String name : List.of("printf", "heap-and-groups", "atomics-on-host-memory")) {
      programs.add(Programs.directory().resolve("library/" + name + ".cu"));
    }
    return (System.getProperty("sweep") == null ? programs : Programs.all())
        .stream()
            .map(Programs.directory()::relativize)
            .flatMap(
                file -> Stream.of(Arguments.of(file, "gfx942"), Arguments.of(file, "gfx1100")));
  }

  @ParameterizedTest(name = "{0} {1}")
  @MethodSource("builds")
  void passes(Path source, String target) {
    Path executable = directory.resolve("program");
    Project.gpucc(
            "--offload-arch=" + target,
            Programs.flagOf(source),
            Programs.directory().resolve(source),
            "-o",
            executable)
        .output();
    for (Runtimes rocm : ROCMS) Programs.assertPasses(rocm.command(executable));
  }

  @Test
  void theRuntimeProgramsCallEveryFunction() throws IOException {
    StringBuilder text =
        new StringBuilder(Files.readString(Programs.resource("module-api/load.cpp")));
    for (Path source : Programs.in("runtime")) text.append(Files.readString(source));
    List<String> functions = new ArrayList<>();
    for (String list : List.of("functions.def", "cuda_functions.def", "hip_functions.def")) {
      Files.readAllLines(Project.headers().resolve("include/gpucc/api/" + list)).stream()
          .filter(line -> line.startsWith("__GPUCC_"))
          .map(
              line ->
                  line.replaceAll(
                      "__GPUCC_(OWN\\(|MAPPED\\(|\\w+\\(\\w+, )(\\w+?)(R0600|_v\\d)?,.*", "$2"))
          .forEach(functions::add);
    }
    assertTrue(functions.size() > 100);
    for (String prefix : List.of("cuda", "cu", "hip")) {
      functions.removeIf(name -> text.indexOf(prefix + name + "(") >= 0);
    }
    assertEquals(List.of(), functions);
  }

  @ParameterizedTest
  @EnumSource(names = {"ROCM_6_3", "ROCM_6_0"})
  void theRealLibraryDoesTheWork(Runtimes rocm) throws IOException {
    String printed = rocm.command(program(), "maps").output();
    assertTrue(printed.startsWith(RIGHT), printed);
    assertTrue(printed.contains(rocm.library().toRealPath().toString()), printed);
  }

  @Test
  void anObjectRegistersWithRocmItselfAsClangsWould() {
    Path direct = directory.resolve("direct");
    Command.of("c++", object(), Runtimes.ROCM_6_3.library(), "-Wl,--allow-shlib-undefined")
        .with("-o", direct)
        .output();
    assertEquals(RIGHT, Runtimes.ROCM_6_3.command(direct).output());
  }

  @ParameterizedTest
  @ValueSource(strings = {"gfx90a:sramecc+:xnack-", "gfx942:sramecc+:xnack+"})
  void namesTheMissingTarget(String gpu) {
    Command.Result result =
        Runtimes.ROCM_6_3.command(program()).env("GPUCC_EMULATOR_TARGET", gpu).run();
    assertEquals(
        "gpucc: this program has device code for gfx942:xnack-, gfx1100, but the GPU is "
            + gpu
            + "; compile it with --offload-arch="
            + gpu.substring(0, gpu.indexOf(':'))
            + "\n",
        result.err());
    assertEquals("error 209, total 1.5\n", result.out());
  }

  @Test
  void saysWhenRocmHasNoDevice() {
    Command.Result result =
        Runtimes.ROCM_6_3.command(program()).env("HIP_VISIBLE_DEVICES", "-1").run();
    assertTrue(result.err().contains("but ROCm reports no device"), result.err());
    assertEquals("error 100, total 1.5\n", result.out());
  }

  @Test
  void aRocmWithoutAFunctionLosesOnlyThat() throws IOException {
    String library = Files.readString(Runtimes.ROCM_6_3.library(), ISO_8859_1);
    String renamed = library.replace("\0hipMemPoolTrimTo\0", "\0hipMemPoolTrimXX\0");
    Files.writeString(directory.resolve("libamdhip64.so.7"), renamed, ISO_8859_1);
    Path executable = directory.resolve("trim");
    Project.gpucc(Programs.resource("runtime/trim.cu"), "-o", executable).output();
    Command.Result result =
        Runtimes.ROCM_6_3.command(executable).env("LD_LIBRARY_PATH", directory).run();
    assertEquals(
        new Command.Result(0, "801 0\n", "gpucc: this ROCm has no hipMemPoolTrimTo\n"), result);
  }
}
