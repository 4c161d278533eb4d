package gpucc.emulator;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Code with a wait or a required nop removed is rejected, and the same code with it is not. */
class OrderRulesTest {
  @TempDir private Path directory;

  static List<Arguments> cases() throws IOException {
    return Arrays.stream(Files.readString(TestKernels.source("order-rules.txt")).split("\n\n"))
        .skip(1)
        .map(text -> Arguments.of((Object[]) text.split(": |\n", 2)))
        .toList();
  }

  @ParameterizedTest
  @MethodSource("cases")
  void eachRuleIsEnforced(String target, String text) throws IOException {
    String message = text.substring(0, text.indexOf('\n'));
    String code = text.substring(message.length());
    Map<String, String> kernels =
        Map.of(
            "right",
            code.replace("\n!", "\n").replaceAll("\n\\?.*", ""),
            "wrong",
            code.replaceAll("\n!.*", "").replace("\n?", "\n"));
    TestDevice device = new TestDevice(TestKernels.fromBodies(directory, target, kernels));
    long buffer = device.allocate(4096);
    device.launch("right", 1, 64, buffer);
    DeviceFault fault =
        assertThrows(DeviceFault.class, () -> device.launch("wrong", 1, 64, buffer));
    assertEquals(DeviceFault.Kind.ILLEGAL_INSTRUCTION, fault.kind());
    assertTrue(String.valueOf(fault.getMessage()).contains(message), fault.getMessage());
  }

  /** LLVM is the judge of what is needed here: every one of its waits and nops must be missed. */
  @ParameterizedTest
  @ValueSource(strings = {"gfx942", "gfx1100"})
  void clangsCodeIsRejectedWithAnyWaitRemoved(String target) throws IOException {
    List<String> lines =
        TestKernels.clang(target, "-O3", "-S", "-o", "-", TestKernels.source("waits.hip"))
            .output()
            .lines()
            .toList();
    run(target, lines);
    int removed = 0;
    for (int i = 0; i < lines.size(); i++) {
      if (!lines.get(i).matches("\\s*s_(waitcnt|nop).*")) continue;
      List<String> fewer = new ArrayList<>(lines);
      String line = fewer.remove(i);
      DeviceFault fault = assertThrows(DeviceFault.class, () -> run(target, fewer), i + line);
      assertEquals(DeviceFault.Kind.ILLEGAL_INSTRUCTION, fault.kind());
      removed++;
    }
    assertTrue(removed >= 5, "only " + removed + " waits");
  }

  /** Around matrix instructions LLVM leaves no wait state more than the emulator asks for. */
  @ParameterizedTest
  @ValueSource(strings = {"gfx908", "gfx90a", "gfx942", "gfx950"})
  void clangsMatrixCodeIsRejectedWithAnyWaitStateLess(String target) throws IOException {
    List<String> lines =
        TestKernels.clang(target, "-O3", "-S", "-o", "-", TestKernels.source("matrices.hip"))
            .output()
            .lines()
            .toList();
    run(target, lines);
    List<Integer> idle =
        IntStream.range(0, lines.size())
            .filter(i -> lines.get(i).matches("\\s*s_nop.*"))
            .boxed()
            .toList();
    List<String> spare = new ArrayList<>();
    for (int n = 0; n < idle.size(); n += System.getProperty("sweep") == null ? 7 : 1) {
      int at = idle.get(n);
      List<String> fewer = new ArrayList<>(lines);
      String count = lines.get(at).replaceAll("\\D", "");
      fewer.set(at, count.equals("0") ? "" : "s_nop " + (Integer.parseInt(count) - 1));
      try {
        run(target, fewer);
        spare.add(String.join("; ", lines.subList(at - 2, at + 2)));
      } catch (DeviceFault fault) {
        assertTrue(String.valueOf(fault.getMessage()).contains("hazard"), fault.getMessage());
      }
    }
    assertTrue(idle.size() > 20);
    assertEquals(List.of(), spare);
  }

  private void run(String target, List<String> lines) throws IOException {
    TestDevice device =
        new TestDevice(TestKernels.assemble(directory, target, String.join("\n", lines)));
    device.launch("exchange", 1, 128, device.allocate(1024));
  }
}
