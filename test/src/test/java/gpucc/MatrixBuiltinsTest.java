package gpucc;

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
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds the matrix builtins, as gpucc and as clang compile them, to AMD's layouts. */
class MatrixBuiltinsTest {
  private static final String PREFIX = "__builtin_amdgcn_";
  private static final Map<String, String> TYPES =
      Map.of("half", "_Float16", "bfloat", "__bf16", "llong", "long long");

  private record Row(String call, String elements, String sum) {
    String builtin() {
      return PREFIX + call.substring(0, call.indexOf('('));
    }
  }

  @TempDir Path directory;

  static List<String> targets() {
    return System.getProperty("sweep") != null
        ? List.of(
            "gfx908",
            "gfx90a",
            "gfx942",
            "gfx950",
            "gfx1100",
            "gfx1150",
            "gfx1200",
            "gfx1100/64",
            "gfx1200/64")
        : List.of("gfx908", "gfx942", "gfx1100", "gfx1200/64");
  }

  @ParameterizedTest
  @MethodSource("targets")
  void sumsAreThoseOfAmdsCalculator(String setting) throws IOException {
    String target = setting.replace("/64", "");
    boolean wide = !target.equals(setting) || !target.startsWith("gfx1");
    List<Row> rows = new ArrayList<>(rowsFor(target));
    rows.removeIf(row -> row.call().contains(wide ? "_w32" : "_w64"));
    assertTrue(rows.size() >= 8);
    Scratch scratch = new Scratch(directory);
    Path source = scratch.write("sums.hip", program(rows, wide ? 64 : 32));
    String arch = "--offload-arch=" + target;
    String wave = wide ? "-mwavefrontsize64" : "-mno-wavefrontsize64";
    Oracle.clangHip("-O1", "-w", arch, wave, "-c", source, "-o", scratch.path("clang.o")).output();
    for (String inputs : List.of("clang.o", arch + " " + wave + " -w --verify-each sums.hip")) {
      scratch.gpucc(inputs + " -o sums").output();
      List<String> sums = Programs.onEmulator(scratch.path("sums")).output().lines().toList();
      List<String> wrong = new ArrayList<>();
      for (int i = 0; i < rows.size(); i++) {
        if (!rows.get(i).sum().equals(sums.get(i))) wrong.add(rows.get(i).call());
      }
      assertEquals(List.of(), wrong, inputs);
    }
  }

  private static List<Row> rowsFor(String target) throws IOException {
    return Files.readAllLines(Programs.resource("gpucc/matrix-sums.txt")).stream()
        .filter(line -> !line.startsWith("#"))
        .map(line -> line.split(" ", -1))
        .map(words -> new Row(words[0], String.join(", ", words[1], words[2], words[3]), words[4]))
        .filter(row -> !Builtins.isForOtherTargets(row.builtin(), target))
        .toList();
  }

  private static String program(List<Row> rows, int lanes) {
    StringBuilder text =
        new StringBuilder("#include \"" + Programs.resource("gpucc/matrix-operands.h") + "\"\n");
    StringBuilder launches = new StringBuilder();
    for (int i = 0; i < rows.size(); i++) {
      Row row = rows.get(i);
      Builtin builtin = Builtins.find(row.builtin());
      List<String> sources =
          builtin.parameters().stream().filter(type -> !type.startsWith("#")).toList();
      for (int n = 0; n < 3; n++) {
        text.append("using T%d_%d = %s;\n".formatted(i, n, spelling(sources.get(n))));
      }
      text.append(
          "KERNEL(k%1$d, %2$s, T%1$d_0, T%1$d_1, T%1$d_2, %3$s, %4$b)\n"
              .formatted(i, row.call(), row.elements(), row.call().endsWith(",1)")));
      launches.append("print(k%d, %d);\n".formatted(i, lanes));
    }
    return text + "int main() {\n" + launches + "}\n";
  }

  private static String spelling(String type) {
    String element = type.replaceFirst("\\d+$", "");
    String name = TYPES.getOrDefault(element, element);
    return element.equals(type)
        ? name
        : "Vector<" + name + ", " + type.substring(element.length()) + ">";
  }
}
