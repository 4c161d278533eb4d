package gpucc.runtime;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import gpucc.testing.Command;
import gpucc.testing.Oracle;
import gpucc.testing.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Every public name of CUDA 13's and ROCm 6's headers is declared, with the vendor's value. No
 * package has ROCm 6's headers, so their facts are recorded: {@code -Drocm.include=DIRECTORY}
 * records them again.
 */
class VendorNamesTest {
  private static final Path INCLUDE = Project.headers().resolve("include");
  private static final Path ROCM_RECORD =
      Project.root().resolve("runtime-stubs/src/test/resources/abi/rocm-names.txt");

  /** What the vendors' headers define for their own use. */
  private static final Pattern INTERNAL =
      Pattern.compile(
          "(macro )?(__CUDA(RT)?_API_PT..|RESOURCE_ABI_\\w+|GENERIC_GRID_LAUNCH|USE_PEER\\w+|DEPRECATED\\w*"
              + "|DECLOP_\\w+|__(NATIVE|MAKE)_VECTOR\\w+|__HOST_DEVICE__|__HIP_USE\\w+|__HIP_API_SPT|__dparm"
              + "|__hip_img_chk__|HIP_INCLUDE_HIP_(AMD_DETAIL|HIP_RUNTIME_PT)\\w+|__noinline__)( = .*)?"
              + "|function \\w+_spt");

  /** These have more members at their ends, as CUDA or a later ROCm has. */
  private static final Pattern LONGER =
      Pattern.compile(
          "sizeof.(CUDA_KERNEL_NODE_PARAMS_v1|hip(ChildGraphNodeParams|LaunchAttributeValue|TextureDesc))\\).*");

  @TempDir Path scratch;

  @ParameterizedTest
  @CsvSource({"cuda_runtime.h, false", "cuda.h, true"})
  void cudasNamesAreDeclared(String header, boolean layouts) throws IOException {
    List<String> flags = List.of("-I" + Oracle.cudaHeaders());
    assertDeclared(header, VendorHeader.facts(header, flags, layouts, scratch));
  }

  @Test
  void rocmsNamesAreDeclared() throws IOException {
    String header = "hip/hip_runtime_api.h";
    String directory = System.getProperty("rocm.include");
    if (directory != null) {
      List<String> flags = List.of("-D__HIP_PLATFORM_AMD__", "-I" + directory);
      Files.write(ROCM_RECORD, VendorHeader.facts(header, flags, true, scratch));
    }
    assertDeclared(header, Files.readAllLines(ROCM_RECORD));
  }

  @Test
  void cudasHeadersExist() throws IOException {
    try (Stream<Path> files = Files.list(Oracle.cudaHeaders())) {
      List<String> missing =
          files
              .map(file -> file.getFileName().toString())
              .filter(name -> name.endsWith(".h") && !name.endsWith("_helpers.h"))
              .filter(name -> !Files.exists(INCLUDE.resolve(name)))
              .sorted()
              .toList();
      // CUDA 12.4 lacks these too, and libcu++ includes them wherever they exist.
      assertEquals(List.of("cuda_fp4.h", "cuda_fp6.h"), missing);
    }
  }

  @Test
  void cudasNamesStayOutOfHip() {
    String text =
        compiler("-E", "-dD", "-P", "-xc++", "-").stdin("#include <hip/hip_runtime.h>\n").output();
    List<String> leaked =
        Pattern.compile("(?m)(?:^#define |^[^#].*\\b)((?:cuda|CUDA|CU_)\\w+)")
            .matcher(text)
            .results()
            .map(match -> match.group(1))
            .toList();
    assertEquals(List.of(), leaked);
  }

  private static Command compiler(Object... arguments) {
    return Command.of("cc", "-w", "-I" + INCLUDE).with(arguments);
  }

  /** Each function must also link. */
  private void assertDeclared(String header, Collection<String> facts) throws IOException {
    assertTrue(facts.size() > 1500, "only " + facts.size());
    Set<String> incomplete = incompleteTypes();
    StringBuilder text = new StringBuilder("#include <" + header + ">\n");
    for (String fact : facts) {
      if (INTERNAL.matcher(fact).matches() || LONGER.matcher(fact).matches()) continue;
      String[] words = fact.split("[ (,)]+", -1);
      if (words[0].matches("member|sizeof|offsetof") && incomplete.contains(words[1])) continue;
      text.append(
          switch (words[0]) {
            case "function" -> "void *f%d = (void *)%s;".formatted(text.length(), words[1]);
            case "type" -> "%s *t%d;".formatted(words[1], text.length());
            case "macro" -> "#ifndef %s\n#error %1$s\n#endif".formatted(words[1]);
            case "member" ->
                "int m%d = sizeof((%s *)0)->%s;".formatted(text.length(), words[1], words[2]);
            default ->
                "_Static_assert((long long)%s, \"%s\");"
                    .formatted(fact.replace(" = ", " == "), fact);
          });
      text.append('\n');
    }
    Path library = Project.root().resolve("runtime-stubs/target/libgpucc.so");
    compiler(
            "-shared",
            "-fPIC",
            "-Wl,-z,defs",
            "-o",
            scratch.resolve("all.so"),
            "-xc",
            "-",
            "-xnone",
            library)
        .stdin(text.toString())
        .output();
  }

  private static Set<String> incompleteTypes() throws IOException {
    StringBuilder text = new StringBuilder();
    // Only a source file that binds one sees these.
    text.append("textureReference surfaceReference ");
    for (String api : List.of("cuda", "driver", "hip")) {
      text.append(Files.readString(INCLUDE.resolve("gpucc/api/" + api + "_incomplete.h")));
    }
    return Pattern.compile("\\W+").splitAsStream(text).collect(Collectors.toSet());
  }
}
