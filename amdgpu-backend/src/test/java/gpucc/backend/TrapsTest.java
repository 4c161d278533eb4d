package gpucc.backend;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;

import gpucc.emulator.DeviceFault;
import gpucc.emulator.LoadedModule;
import gpucc.emulator.memory.Allocation;
import gpucc.emulator.memory.NativeMemory;
import gpucc.isa.Family;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A trap reports through memory, and then ends its wave or traps as its target needs. */
final class TrapsTest {
  private static final String REPORT = "__gpucc_trap_report";

  /** One thread traps in the kernel, and one two calls down, after a store. */
  private static final String TRAPPING =
      """
      define internal i32 @inner(ptr addrspace(1) %out, i32 %id, i64 %doomed) noinline {
        %wide = zext i32 %id to i64
        %fails = icmp eq i64 %wide, %doomed
        br i1 %fails, label %fail, label %pass
      fail:
        %slot = getelementptr i32, ptr addrspace(1) %out, i32 %id
        store i32 -1, ptr addrspace(1) %slot
        call void @llvm.trap()
        unreachable
      pass:
        ret i32 %id
      }
      define internal i32 @outer(ptr addrspace(1) %out, i32 %id, i64 %doomed) noinline {
        %same = call i32 @inner(ptr addrspace(1) %out, i32 %id, i64 %doomed)
        %next = add i32 %same, 1
        ret i32 %next
      }
      """
          + Gpu.kernel(
              ", i64 %inKernel, i64 %inCallee",
              """
                %wide = zext i32 %id to i64
                %fails = icmp eq i64 %wide, %inKernel
                br i1 %fails, label %fail, label %pass
              fail:
                call void @llvm.trap()
                br label %pass
              pass:
                %result = call i32 @outer(ptr addrspace(1) %out, i32 %id, i64 %inCallee)
              """);

  @ParameterizedTest
  @EnumSource(Family.class)
  void withoutAnAddressATrapIsTheHardwares(Family family) {
    Gpu gpu = compile(TRAPPING, family, 3);
    assertArrayEquals(IntStream.rangeClosed(1, 128).toArray(), gpu.run(128, -1, -1));
    assertTraps(() -> gpu.run(128, 70, -1));
    assertTraps(() -> gpu.run(128, -1, 70));
    assertTraps(() -> compile(CallsTest.RECURSION, family, 3).run(2, 1 << 20));
  }

  @ParameterizedTest
  @EnumSource(Family.class)
  void theReportComesBeforeTheHardwaresTrap(Family family) {
    Gpu gpu = compile(TRAPPING, family, 0);
    long words = listen(gpu, false);
    gpu.run(128, -1, -1);
    assertReported(words, 0, 0);
    assertTraps(() -> gpu.run(128, -1, 70));
    assertReported(words, 1, 0);
  }

  @ParameterizedTest
  @EnumSource(Family.class)
  void aQuietTrapEndsOnlyItsWave(Family family) {
    Gpu gpu = compile(TRAPPING, family, 3);
    long words = listen(gpu, true);
    int wave = gpu.compiled.program().target().waveSize();
    int[] expected =
        IntStream.range(0, 128).map(id -> id / wave == 70 / wave ? 0 : id + 1).toArray();
    assertArrayEquals(expected, gpu.run(128, 70, -1));
    assertReported(words, 1, 0);
    expected[70] = -1;
    assertArrayEquals(expected, gpu.run(128, -1, 70));
  }

  @ParameterizedTest
  @EnumSource(Family.class)
  void aStackOverflowHasAWordOfItsOwn(Family family) {
    Gpu gpu = compile(CallsTest.RECURSION, family, 3);
    long words = listen(gpu, true);
    gpu.run(2, 3);
    assertReported(words, 0, 0);
    assertArrayEquals(new int[2], gpu.run(2, 1 << 20));
    assertReported(words, 0, 1);
  }

  @Test
  void aProgramThatCannotTrapHasNoReport() {
    Gpu gpu = Gpu.of(Gpu.kernel("", "%result = add i32 %id, 1"), "gfx942", 3);
    assertNull(gpu.module().variable(REPORT));
  }

  @ParameterizedTest
  @EnumSource(Family.class)
  void llvmAssemblesTheSameCode(Family family, @TempDir Path directory) throws IOException {
    ReassemblyTest.compare(compile(TRAPPING, family, 3), directory);
  }

  private static Gpu compile(String ir, Family family, int level) {
    return Gpu.of(ir, family.name().toLowerCase(Locale.ROOT), level);
  }

  /** Does what the runtime does, and gives the address of the words. */
  private static long listen(Gpu gpu, boolean endQuietly) {
    LoadedModule.Variable report = gpu.module().variable(REPORT);
    assertEquals(16, report.size());
    long words = gpu.upload(new byte[8], Allocation.Kind.HOST);
    NativeMemory.putLong(report.address(), words);
    NativeMemory.putInt(report.address() + 8, endQuietly ? 1 : 0);
    return words;
  }

  private static void assertReported(long words, int trap, int overflow) {
    assertEquals(trap, NativeMemory.getInt(words));
    assertEquals(overflow, NativeMemory.getInt(words + 4));
  }

  private static void assertTraps(Executable launch) {
    DeviceFault fault = assertThrows(DeviceFault.class, launch);
    assertEquals(DeviceFault.Kind.TRAP, fault.kind(), fault.getMessage());
  }
}
