package gpucc.backend;

import static org.junit.jupiter.api.Assertions.assertEquals;

import gpucc.testing.Oracle;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The emulator has no caches, so cache bits and cache operations are compared with llc's. */
final class MemoryModelTest {
  private static final List<String> ACCESSES =
      List.of(
          "%x = load atomic i32, ptr addrspace(1) %p SCOPE monotonic, align 4",
          "%x = load atomic i32, ptr addrspace(1) %p SCOPE acquire, align 4",
          "%x = load atomic i32, ptr addrspace(1) %p SCOPE seq_cst, align 4",
          "store atomic i32 %v, ptr addrspace(1) %p SCOPE monotonic, align 4",
          "store atomic i32 %v, ptr addrspace(1) %p SCOPE release, align 4",
          "%x = atomicrmw add ptr addrspace(1) %p, i32 %v SCOPE monotonic",
          "%x = atomicrmw xchg ptr addrspace(1) %p, i32 %v SCOPE acq_rel",
          "fence SCOPE acquire",
          "fence SCOPE release",
          "fence SCOPE seq_cst",
          "%x = load volatile i32, ptr addrspace(1) %p",
          "store volatile i32 %v, ptr addrspace(1) %p");

  @ParameterizedTest
  @ValueSource(
      strings = {
        "gfx803", "gfx906", "gfx90a", "gfx942", "gfx1010", "gfx1030", "gfx1100", "gfx1201",
        "gfx1250"
      })
  void cacheControlEqualsLlvms(String target) {
    StringBuilder ir = new StringBuilder();
    int count = 0;
    for (String scope :
        List.of(
            "syncscope(\"wavefront\")", "syncscope(\"workgroup\")", "syncscope(\"agent\")", "")) {
      for (String access : ACCESSES) {
        ir.append("define i32 @f").append(count++).append("(ptr addrspace(1) %p, i32 %v) {\n");
        ir.append(access.replace("SCOPE", scope));
        ir.append(access.startsWith("%x") ? "\nret i32 %x\n}\n" : "\nret i32 0\n}\n");
      }
    }
    String theirs =
        Oracle.tool("llc-22", "-mtriple=amdgcn-amd-amdhsa", "-mcpu=" + target)
            .stdin(ir.toString())
            .output();
    assertEquals(cacheControl(theirs), cacheControl(Gpu.of(ir.toString(), target, 0).assembly()));
  }

  /** The function labels and memory instructions, without their registers. */
  private static String cacheControl(String assembly) {
    return String.join(
        "\n",
        assembly
            .lines()
            .map(line -> line.replaceAll(";.*", "").strip())
            .filter(line -> line.matches("f\\d+:|(global|flat|buffer)_.*"))
            .map(line -> line.replaceAll(" (v\\d+|v\\[\\d+:\\d+\\]|off),?", ""))
            .toList());
  }
}
