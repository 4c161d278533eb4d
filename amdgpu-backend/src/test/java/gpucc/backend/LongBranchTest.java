package gpucc.backend;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import gpucc.testing.Oracle;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A loop and a condition around more code than a branch can reach. */
class LongBranchTest {
  private static final int STEPS = 9000;

  @ParameterizedTest
  @ValueSource(strings = {"gfx942", "gfx1201"})
  void jumpsForwardAndBack(String processor) {
    StringBuilder body = new StringBuilder();
    for (int i = 0; i < STEPS; i++) {
      body.append(
          "%%a%d = add i32 %%v%d, %d\n%%v%d = xor i32 %%a%d, %d\n"
              .formatted(i, i, 1000 + i, i + 1, i, 7777 * (i + 1)));
    }
    String kernel =
        """
        define amdgpu_kernel void @k(ptr addrspace(1) %out, i64 %rounds) {
        entry:
          %lane = call i32 @llvm.amdgcn.workitem.id.x()
          %none = icmp eq i64 %rounds, 0
          br i1 %none, label %done, label %loop
        loop:
          %round = phi i64 [1, %entry], [%next, %loop]
          %v0 = phi i32 [%lane, %entry], [LAST, %loop]
          BODY
          %next = add i64 %round, 1
          %again = icmp ult i64 %round, %rounds
          br i1 %again, label %loop, label %done
        done:
          %result = phi i32 [%lane, %entry], [LAST, %loop]
          %slot = getelementptr i32, ptr addrspace(1) %out, i32 %lane
          store i32 %result, ptr addrspace(1) %slot
          ret void
        }
        """;
    Gpu gpu = Gpu.of(kernel.replace("BODY", body).replace("LAST", "%v" + STEPS), processor, 0);
    assertTrue(gpu.assembly().contains(")>>32"));
    for (int rounds : new int[] {0, 3}) {
      int expected = 5;
      for (int i = 0; i < rounds * STEPS; i++) {
        expected = (expected + 1000 + i % STEPS) ^ (7777 * (i % STEPS + 1));
      }
      assertEquals(expected, gpu.run(8, rounds)[5]);
    }
    Oracle.tool(
            "llvm-mc-22",
            "-triple=amdgcn-amd-amdhsa",
            "-mcpu=" + processor,
            "-filetype=obj",
            "-o",
            "/dev/null")
        .stdin(gpu.assembly())
        .output();
  }
}
