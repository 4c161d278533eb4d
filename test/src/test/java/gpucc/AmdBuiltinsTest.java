package gpucc;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import gpucc.sema.builtin.Builtin;
import gpucc.sema.builtin.Builtins;
import gpucc.testing.Oracle;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds {@code __builtin_amdgcn_*} to clang's list, and to the results of clang's code. */
class AmdBuiltinsTest {
  private static final String PREFIX = "__builtin_amdgcn_";

  /** The kinds that docs/assembly.md lists. */
  private static final Pattern LEFT_OUT =
      Pattern.compile(
          String.join(
              "|",
              "_tr\\d*_b|^mfma_scale|^smfmac_.*(x128|32x64|(16x64|32x32)_b?f16)|^swmmac.*32_iu4_w64",
              "^(wmma|swmmac)_(?!.*_w(32|64))",
              "^image_|^interp_|bvh|export|log_clamp|trig_preopf|^s_sendmsghalt|gws|^s_dcache_(inv_vol|wb)|fpenv",
              "^cvt_scale|e5m3|^cvt_sr_(?!(fp8|bf8)_f32)|^cvt_(pk_)?(f16_[fb]|[fb].8_f16)|^[a-z2]+_bf16$",
              "cluster|async|tensor|monitor|cooperative|barrier_arrive|^perm_pk|^sat_pk|^pk_add_m",
              "^permlane(_|x?16_var)|_fi_|_ptr_buffer_"));

  /**
   * Their results depend on the place or the time, their arguments must fit each other, or clang
   * fails.
   */
  private static final Pattern UNCOMPARED =
      Pattern.compile(
          "^s_|_ptr$|^work|^grid|groupstatic|dpp$|rsrc|raw_buffer|icmp|^sched|read_exec|readlane|^wavefront|fdot2c|permlane64");

  /** The emulator lacks clang's instructions, so programs/library/amd-builtins.hip checks these. */
  private static final Pattern OTHER_INSTRUCTIONS = Pattern.compile("qsad|cvt_pk_f32_");

  /** {@link MatrixBuiltinsTest} has these. clang claims many on targets that lack them. */
  private static final Pattern MATRICES = Pattern.compile("^(mfma|smfmac|wmma|swmmac)_");

  private static final Map<String, String> TYPES =
      Map.of(
          "half",
          "_Float16",
          "bfloat",
          "__bf16",
          "uint",
          "unsigned",
          "ushort",
          "unsigned short",
          "ulong",
          "unsigned long");

  private static List<String> clangsNames;

  @TempDir Path directory;

  @BeforeAll
  static void readClangsNames() throws IOException {
    Path library = Oracle.file(Path.of("/usr/lib/llvm-22/lib/libclang-cpp.so.22.1"));
    clangsNames =
        Pattern.compile(PREFIX + "\\w+")
            .matcher(Files.readString(library, ISO_8859_1))
            .results()
            .map(MatchResult::group)
            .distinct()
            .toList();
  }

  @Test
  void eachOfClangsIsThereOrRefusedByName() {
    assertTrue(clangsNames.size() > 700, "" + clangsNames.size());
    List<String> missing =
        clangsNames.stream().filter(name -> Builtins.find(name) == null).toList();
    assertEquals(List.of(), missing.stream().filter(name -> !has(LEFT_OUT, name)).toList());
    Scratch scratch = new Scratch(directory);
    for (String name : List.of(missing.getFirst(), missing.getLast())) {
      scratch.write("k.cu", "__global__ void k() { " + name + "(); }");
      scratch.refused("--cuda-device-only -c k.cu", "gpucc does not support '" + name + "'");
    }
  }

  private static boolean has(Pattern pattern, String name) {
    return pattern.matcher(name.substring(PREFIX.length())).find();
  }

  static List<String> targets() {
    return System.getProperty("sweep") != null
        ? GcnAssemblyTest.targets()
        : List.of("gfx950", "gfx1200");
  }

  @ParameterizedTest
  @MethodSource("targets")
  void computeWhatClangsCodeDoes(String target) {
    BesideClang pieces = new BesideClang(directory);
    for (String name : availableOn(target)) {
      Builtin builtin = Builtins.find(name);
      if (builtin == null
          || !takesOnlyNumbers(builtin)
          || has(UNCOMPARED, name)
          || has(OTHER_INSTRUCTIONS, name)) {
        continue;
      }
      for (int variant = 0;
          variant < (builtin.parameters().toString().contains("#") ? 3 : 1);
          variant++) {
        String call = name + "(" + String.join(", ", arguments(builtin, variant)) + ")";
        pieces.add(
            call,
            (name.contains("permlane") ? "" : "if (threadIdx.x != 9) ") + "mix(" + call + ");");
      }
    }
    pieces.assertAgree(target, "-O3");
  }

  /** gpucc must not claim that a target has one which clang's back end would then refuse. */
  private List<String> availableOn(String target) {
    String tests =
        clangsNames.stream()
            .map("#if __has_builtin(%1$s)\n%1$s\n#endif\n"::formatted)
            .collect(Collectors.joining());
    List<String> names =
        Oracle.tool(
                "clang-22",
                "--target=amdgcn-amd-amdhsa",
                "-nogpulib",
                "-mcpu=" + target,
                "-E",
                "-P",
                "-")
            .stdin(tests)
            .output()
            .lines()
            .filter(line -> !line.isBlank() && !has(MATRICES, line))
            .toList();
    assertEquals(
        List.of(),
        names.stream()
            .filter(name -> Builtins.isForOtherTargets(name, target) && !name.contains("buffer"))
            .toList());
    return names;
  }

  private static boolean takesOnlyNumbers(Builtin builtin) {
    String signature = builtin.result() + builtin.parameters();
    return !signature.matches(".*(\\*|void|string|T).*");
  }

  private static List<String> arguments(Builtin builtin, int variant) {
    List<String> arguments = new ArrayList<>();
    for (String parameter : builtin.parameters()) {
      int position = arguments.size();
      boolean isUniform =
          builtin.family().contains("inverse")
              || (builtin.family().endsWith("16")
                  && builtin.family().contains("permlane")
                  && position > 1);
      if (parameter.equals("#bool")) {
        arguments.add(
            builtin.family().matches(".*swap.*") ? "0" : "" + ((variant + position / 2) & 1));
      } else if (parameter.startsWith("#")) {
        arguments.add("" + (builtin.family().contains("reduce") ? 1 : 1 + variant));
      } else if (parameter.equals("bool")) {
        arguments.add("v[7] & 4");
      } else {
        arguments.add(
            "as<%s>(%s + %d)"
                .formatted(spelling(parameter, builtin), isUniform ? "s" : "v", 2 * position % 8));
      }
    }
    return arguments;
  }

  private static String spelling(String type, Builtin builtin) {
    if (type.equals("F")) return builtin.floating().toString();
    String element = type.replaceFirst("\\d$", "");
    String name = TYPES.getOrDefault(element, element);
    return element.equals(type)
        ? name
        : "Vector<" + name + ", " + type.substring(element.length()) + ">";
  }
}
