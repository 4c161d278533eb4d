package gpucc.backend;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a thread-by-thread interpreter cannot see: which lanes run together, and progress. */
final class ControlFlowTest {
  @ParameterizedTest
  @ValueSource(strings = {"gfx942", "gfx1100"})
  void lanesOfOneWaveTakeTurnsAtALock(String target) {
    String body =
        """
          %count = getelementptr i32, ptr addrspace(1) %lock, i64 1
          br label %spin
        spin:
          %pair = cmpxchg ptr addrspace(1) %lock, i32 0, i32 1 syncscope("agent") acquire monotonic
          %won = extractvalue {i32, i1} %pair, 1
          br i1 %won, label %inside, label %spin
        inside:
          %result = load volatile i32, ptr addrspace(1) %count
          %raised = add i32 %result, 1
          store volatile i32 %raised, ptr addrspace(1) %count
          %old = atomicrmw xchg ptr addrspace(1) %lock, i32 0 syncscope("agent") release
        """;
    Gpu gpu = Gpu.of(Gpu.kernel(", ptr addrspace(1) %lock", body), target, 3);
    int[] tickets = gpu.run(96, gpu.upload(new byte[8]));
    Arrays.sort(tickets);
    assertArrayEquals(IntStream.range(0, 96).toArray(), tickets);
  }
}
