package gpucc.backend;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a thread-by-thread interpreter cannot see: which lanes run together, and progress. */
final class ControlFlowTest {
  @ParameterizedTest
  @CsvSource({"gfx942,64", "gfx1100,32", "gfx803,64"})
  void lanesMeetAgainAfterALoopWithTwoExits(String target, int wave) {
    String body =
        """
          br label %head
        head:
          %i = phi i32 [0, %entry], [%next, %latch]
          %first = icmp eq i32 %i, %id
          br i1 %first, label %early, label %latch
        latch:
          %next = add i32 %i, 1
          %more = icmp ult i32 %next, 10
          br i1 %more, label %head, label %join
        early:
          %few = call i64 @llvm.amdgcn.ballot.i64(i1 true)
          br label %join
        join:
          %left = phi i64 [%few, %early], [0, %latch]
          %all = call i64 @llvm.amdgcn.ballot.i64(i1 true)
          %a = call i64 @llvm.ctpop.i64(i64 %all)
          %b = call i64 @llvm.ctpop.i64(i64 %left)
          %scaled = mul i64 %a, 100
          %sum = add i64 %scaled, %b
          %result = trunc i64 %sum to i32
        """;
    int[] expected = IntStream.range(0, wave).map(id -> wave * 100 + (id < 10 ? 10 : 0)).toArray();
    assertArrayEquals(expected, Gpu.of(Gpu.kernel("", body), target, 0).run(wave));
  }

  @Test
  void uniformBranchesLeaveExecAlone() {
    String body =
        """
          br label %head
        head:
          %i = phi i64 [0, %entry], [%next, %latch]
          %sum = phi i32 [0, %entry], [%result, %latch]
          %odd = trunc i64 %i to i1
          br i1 %odd, label %then, label %latch
        then:
          %more = add i32 %sum, %id
          br label %latch
        latch:
          %result = phi i32 [%more, %then], [%sum, %head]
          %next = add i64 %i, 1
          %again = icmp ne i64 %next, %n
          br i1 %again, label %head, label %done
        done:
        """;
    Gpu gpu = Gpu.of(Gpu.kernel(", i64 %n", body), "gfx942", 0);
    assertArrayEquals(new int[] {0, 3, 6}, gpu.run(3, 7));
    assertFalse(gpu.assembly().contains("exec"), gpu.assembly());
  }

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

  @Test
  void theSideOfABranchThatWaitsRunsLast() {
    String body =
        """
          %consumer = icmp ult i32 %id, 32
          br i1 %consumer, label %spin, label %produce
        spin:
          %seen = load volatile i32, ptr addrspace(1) %flag
          %ready = icmp ne i32 %seen, 0
          br i1 %ready, label %done, label %spin
        produce:
          store volatile i32 5, ptr addrspace(1) %flag
          br label %done
        done:
          %result = phi i32 [%seen, %spin], [0, %produce]
        """;
    Gpu gpu = Gpu.of(Gpu.kernel(", ptr addrspace(1) %flag", body), "gfx942", 3);
    assertEquals(5, gpu.run(64, gpu.upload(new byte[4]))[31]);
  }

  @Test
  void aLaneCanWaitForItsNeighbour() {
    String body =
        """
          %mine = getelementptr i32, ptr addrspace(1) %flags, i32 %id
          br label %spin
        spin:
          %seen = load volatile i32, ptr addrspace(1) %mine
          %ready = icmp ne i32 %seen, 0
          br i1 %ready, label %go, label %spin
        go:
          %result = add i32 %seen, 2
          %theirs = getelementptr i32, ptr addrspace(1) %mine, i32 1
          store volatile i32 %result, ptr addrspace(1) %theirs
        """;
    Gpu gpu = Gpu.of(Gpu.kernel(", ptr addrspace(1) %flags", body), "gfx942", 3);
    byte[] flags = new byte[4 * 65];
    flags[0] = 1;
    assertEquals(1 + 2 * 64, gpu.run(64, gpu.upload(flags))[63]);
  }
}
