package gpucc.emulator;

import static gpucc.emulator.DeviceFault.Kind.DEADLOCK;
import static gpucc.emulator.DeviceFault.Kind.ILLEGAL_INSTRUCTION;
import static gpucc.emulator.DeviceFault.Kind.TRAP;
import static gpucc.emulator.FaultTest.assertFault;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A kernel aborts only in the way that its target needs. */
class TrapTest {
  @TempDir private Path directory;

  @ParameterizedTest
  @ValueSource(strings = {"gfx803", "gfx1030", "gfx1100", "gfx1103", "gfx1151", "gfx1201"})
  void clangsTrapNamesItsThread(String target) throws IOException {
    TestDevice device =
        new TestDevice(
            TestKernels.compile(
                directory, TestKernels.clang(target, "-O2", TestKernels.source("programs.hip"))));
    device.launch("trap", 1, 64);
    assertFault(TRAP, () -> device.launch("trap", 1, 128), "thread (70,0,0)");
  }

  @Test
  void gfx1100GoesOnAfterATrapAndHangsAtAHalt() throws IOException {
    String store = "s_trap 2\nv_mov_b32 v0, 0\nv_mov_b32 v1, 7\nglobal_store_b32 v0, v1, s[2:3]";
    String otherQueue = "s_mov_b32 m0, 0x400\ns_sendmsg sendmsg(MSG_INTERRUPT)\ns_sethalt 5";
    TestDevice device = device("gfx1100", Map.of("store", store, "halt", otherQueue));
    long buffer = device.allocate(4);
    device.launch("store", 1, 1, buffer);
    assertEquals(7, TestDevice.words(buffer, 1)[0]);
    assertFault(DEADLOCK, () -> device.launch("halt", 1, 1, buffer), "halts");
  }

  @Test
  void gfx803NeedsTheQueue() throws IOException {
    TestDevice device = device("gfx803", Map.of("bare", "s_trap 2"));
    assertFault(ILLEGAL_INSTRUCTION, () -> device.launch("bare", 1, 1, 0), "queue in s[0:1]");
  }

  private TestDevice device(String target, Map<String, String> bodies) throws IOException {
    return new TestDevice(TestKernels.fromBodies(directory, target, bodies));
  }
}
