package gpucc.cli.options;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import gpucc.cli.options.Request.Goal;
import gpucc.driver.job.Failure;
import gpucc.driver.job.Input;
import gpucc.driver.job.InputKind;
import gpucc.driver.job.Options;
import gpucc.driver.job.Targets;
import gpucc.frontend.preprocess.PreprocessorOptions.Define;
import gpucc.frontend.preprocess.PreprocessorOptions.Undefine;
import gpucc.testing.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CommandLineReaderTest {
  @TempDir Path directory;

  private static Request read(String line) {
    return CommandLineReader.read(List.of(line.split(" ", -1)));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "-arch=sm_86",
        "-arch sm_86",
        "--gpu-architecture=compute_86",
        "-gencode arch=compute_86,code=sm_86",
        "-arch=sm_120 -arch=sm_75 -arch=sm_86 -arch=sm_90",
        "-gencode=arch=compute_70,code=sm_70 --generate-code=arch=compute_86,code=[compute_86,sm_86]",
        "-arch=sm_86a"
      })
  void nvidiaArchitecturesOnlySetTheMacro(String flags) {
    Request request = read(flags + " a.cu");
    assertEquals(860, request.options.device.cudaArchitecture);
    assertEquals(Set.of(), request.options.device.targets);
  }

  @Test
  void aLongFlagIsNotAShortOneWithAValue() {
    Request request = read("-link -lto -objtemp -time t.csv -opt-info inline -ltorch a.cu");
    assertEquals(List.of("torch", "a.cu"), request.inputs.stream().map(Input::text).toList());
    assertEquals(null, request.output);
  }

  @Test
  void aDeviceOptionLeavesTheHostAlone() {
    Request request = read("-O2 -Xarch_device -O0 -Xarch_device -ffast-math a.cu");
    assertEquals(List.of("-O2"), request.options.hostFlags);
    assertEquals(0, request.options.device.level);
    assertEquals(true, request.options.device.fastMath);
  }

  @Test
  void theCaseOfAnExtensionMattersOnlyForC() {
    assertEquals(
        List.of(InputKind.CUDA, InputKind.OPENCL, InputKind.CXX, InputKind.C),
        read("A.CU b.Cl c.C d.c").inputs.stream().map(Input::kind).toList());
  }

  @Test
  void macrosKeepTheirOrderAndText() {
    Request request =
        CommandLineReader.read(
            List.of(
                "-DA=1", "-U", "A", "-D", "B=x, \"y\" =z", "-DF(x)=-x", "-Xcompiler", "-DC,-Wall"));
    assertEquals(
        List.of(
            new Define("A=1"),
            new Undefine("A"),
            new Define("B=x, \"y\" =z"),
            new Define("F(x)=-x"),
            new Define("C")),
        request.options.macros);
    assertEquals(List.of("-Wall"), request.options.hostFlags);
  }

  @Test
  void linkerWordsKeepTheirPlaceAmongTheFiles() {
    assertEquals(
        List.of("a.o", "-Wl,--whole-archive", "m", "-Wl,-rpath,/x", "b.cu"),
        read("a.o -Xlinker --whole-archive -lm -Wl,-rpath,/x b.cu").inputs.stream()
            .map(Input::text)
            .toList());
  }

  @Test
  void hostFamiliesPassThrough() {
    Request request =
        read(
            "-Wall -Werror=format -fopenmp -march=native -m64 -pthread -O2 -munsafe-fp-atomics -fPIC a.cu");
    assertEquals(
        List.of(
            "-Wall",
            "-Werror=format",
            "-fopenmp",
            "-march=native",
            "-m64",
            "-pthread",
            "-O2",
            "-fPIC"),
        request.options.hostFlags);
    assertEquals(2, request.options.device.level);
  }

  @Test
  void flagsWithOptionalValuesLeaveFilesAlone() {
    assertEquals(1, read("-O a.cu").inputs.size());
    assertEquals(1, read("-Werror a.cu").inputs.size());
    assertEquals(1, read("-Werror all-warnings a.cu").inputs.size());
  }

  @Test
  void aLaterFlagTakesBackAnEarlierOne() {
    Options.Device device =
        read("-ffast-math -Ofast -mwavefrontsize64 -g -fgpu-flush-denormals-to-zero -fno-fast-math -O2 -mno-wavefrontsize64 -g0 -fno-gpu-flush-denormals-to-zero")
            .options
            .device;
    assertFalse(device.fastMath || device.wave64 || device.lineTables || device.flushDenormals);
  }

  @Test
  void theHostsPreprocessorFlagsReachBothSides() {
    Request request =
        read(
            "-Wp,-DA,-UB -Xcompiler -UC,-std=c++14,-D,E -Xcompiler -include -Xcompiler a.h -Xarch_host -DH");
    assertEquals(
        List.of(new Define("A"), new Undefine("B"), new Undefine("C"), new Define("E")),
        request.options.macros);
    assertEquals("c++14", request.options.standard);
    assertEquals(List.of("a.h"), request.options.forcedIncludes);
    assertEquals(List.of("-DH"), request.options.hostFlags);
  }

  @Test
  void whatIsNotDoneIsNamed() {
    assertEquals(
        List.of("--keep", "-save-temps", "-time", "-mcode-object-version=4"),
        read("--keep -save-temps=obj -time t.csv -mcode-object-version=4 -mcode-object-version=5")
            .unfollowed);
  }

  @Test
  void theEarliestStageWins() {
    assertEquals(Goal.PREPROCESS, read("-c -E -S a.cu").goal);
    assertEquals(Goal.DEVICE_LINK, read("-shared -dlink -c a.o").goal);
    assertTrue(read("-dc a.cu").options.device.relocatable);
    assertFalse(read("-fgpu-rdc -rdc=false a.cu").options.device.relocatable);
  }

  @Test
  void theLanguageFlagLeavesObjectsAlone() {
    assertEquals(
        List.of(InputKind.CUDA, InputKind.CUDA, InputKind.OBJECT),
        read("a.cpp -x cu b.c c.o").inputs.stream().map(Input::kind).toList());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "--ofload-arch=gfx942 a.cu|unknown flag '--ofload-arch=gfx942'; did you mean '--offload-arch'?",
        "-static a.cu|unknown flag '-static'",
        "-cl-nonsense a.cl|unknown flag '-cl-nonsense'",
        "-traditional a.cu|invalid value 'raditional' for '--threads'",
        "--target=aarch64-linux-gnu a.cu|invalid value 'aarch64-linux-gnu' for '--target'",
        "--machine 32 a.cu|'-m32' is not supported: host and device would lay data out differently",
        "-fhip-emit-relocatable a.hip|'-fhip-emit-relocatable' is not supported",
        "-fno-offload-uniform-block a.hip|'-fno-offload-uniform-block' is not supported",
        "-Xarch_device -fwrapv a.cu|invalid value '-fwrapv' for '-Xarch_device'",
        "a.cu -o|'-o' needs a value",
        "-rdc=maybe a.cu|invalid value 'maybe' for '-rdc'",
        "-Xcompiler -fshort-enums a.cu|'-fshort-enums' is not supported: host and device would lay data out differently"
      })
  void mistakesAreNamed(String line, String message) {
    assertEquals(message, assertThrows(Failure.class, () -> read(line)).getMessage());
  }

  @Test
  void responseFilesGiveBackAnyQuotedWord() throws IOException {
    Random random = new Random(1);
    for (int round = 0; round < 50; round++) {
      StringBuilder value = new StringBuilder("A=");
      random.ints(8, 0, 9).forEach(i -> value.append(" \"\\,$é@a\t".charAt(i)));
      Path file =
          Files.writeString(directory.resolve("flags"), "\uFEFF-c\r\n'-D" + value + "'\r\n");
      String flag = round % 2 == 0 ? "@" : "--options-file=";
      assertEquals(
          List.of(new Define(value.toString())),
          CommandLineReader.read(List.of(flag + file)).options.macros);
    }
  }

  @Test
  void aResponseFileCannotIncludeItself() throws IOException {
    Path file = directory.resolve("loop");
    Files.writeString(file, "@" + file);
    assertThrows(Failure.class, () -> CommandLineReader.read(List.of("@" + file)));
  }

  @Test
  void theManualNamesEveryFlagOfTheHelp() throws IOException {
    String manual = Files.readString(Project.root().resolve("docs/command-line.md"));
    for (Flag flag : Flag.values()) {
      String name = flag.spellings.getFirst();
      assertTrue(flag.description.isEmpty() || manual.contains("`" + name), name);
    }
  }

  @Test
  void theDefaultTargetIsTheMachinesGpu() throws IOException {
    Options.Device device = new Options().device;
    assertEquals("[gfx942]", Targets.of(device, directory.toString()).toString());
    List<Integer> versions = List.of(0, 90010, 110001, 90010, 80002);
    for (int node = 0; node < versions.size(); node++) {
      Path properties = Files.createDirectory(directory.resolve("" + node)).resolve("properties");
      Files.writeString(
          properties, "simd_count 4\ngfx_target_version " + versions.get(node) + "\n");
    }
    assertEquals("[gfx90a, gfx1101]", Targets.of(device, directory.toString()).toString());
    device.targets.addAll(List.of("fiji", "native", "gfx90a"));
    assertEquals("[gfx803, gfx90a, gfx1101]", Targets.of(device, directory.toString()).toString());
  }
}
