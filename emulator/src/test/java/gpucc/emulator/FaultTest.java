package gpucc.emulator;

import static gpucc.emulator.DeviceFault.Kind.DEADLOCK;
import static gpucc.emulator.DeviceFault.Kind.ILLEGAL_ADDRESS;
import static gpucc.emulator.DeviceFault.Kind.ILLEGAL_INSTRUCTION;
import static gpucc.emulator.DeviceFault.Kind.INVALID_CODE_OBJECT;
import static gpucc.emulator.DeviceFault.Kind.INVALID_LAUNCH;
import static gpucc.emulator.DeviceFault.Kind.MISALIGNED_ADDRESS;
import static gpucc.emulator.DeviceFault.Kind.RACE;
import static gpucc.emulator.DeviceFault.Kind.STACK_OVERFLOW;
import static gpucc.emulator.DeviceFault.Kind.TRAP;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;

/** Each kind of fault is found, and its message says where. */
class FaultTest {
  @TempDir private static Path directory;
  private static byte[] programs;

  private final TestDevice device = new TestDevice(programs);

  @BeforeAll
  static void compile() throws IOException {
    programs =
        TestKernels.compile(
            directory,
            TestKernels.clang(
                "gfx942", "-O2", "-gline-tables-only", TestKernels.source("programs.hip")));
  }

  static void assertFault(DeviceFault.Kind kind, Executable action, String... parts) {
    DeviceFault fault = assertThrows(DeviceFault.class, action);
    String message = String.valueOf(fault.getMessage());
    assertEquals(kind, fault.kind(), message);
    for (String part : parts) assertTrue(message.contains(part), message);
  }

  @Test
  void anOverrunNamesTheThreadTheLineAndTheInstruction() {
    long buffer = device.allocate(4 * 100);
    assertFault(
        ILLEGAL_ADDRESS,
        () -> device.launch("fill", 2, 64, buffer),
        "write of 4 bytes",
        "0 bytes past the end of 400 bytes of device memory",
        "in kernel fill, block (1,0,0), thread (36,0,0)",
        "programs.hip:15:",
        "(fill+0x",
        "global_store_dword");
  }

  @Test
  void badPointers() {
    assertFault(ILLEGAL_ADDRESS, () -> device.launch("fill", 1, 1, 0), "null pointer");
    long freed = device.allocate(1 << 20);
    device.launch("fill", 1, 1, freed);
    device.device.memory().free(freed);
    assertFault(ILLEGAL_ADDRESS, () -> device.launch("fill", 1, 1, freed));
    long buffer = device.allocate(64);
    assertFault(MISALIGNED_ADDRESS, () -> device.launch("misalignedAtomic", 1, 1, buffer));
    assertFault(ILLEGAL_ADDRESS, () -> device.launch("jump", 1, 1, buffer), "no code");
  }

  @Test
  void sharedMemoryEndsAtItsSize() {
    long out = device.allocate(4);
    device.launch("sharedAt", 1, 1, out, 15);
    assertTrue(Float.isNaN(Float.intBitsToFloat(TestDevice.words(out, 1)[0])), "starts as garbage");
    assertFault(ILLEGAL_ADDRESS, () -> device.launch("sharedAt", 1, 1, out, 16), "offset 64");
    device.launch("sharedAt", new Launch(Dim3.of(1), Dim3.of(1), 4), out, 16);
  }

  @Test
  void theStackHasALimit() {
    long out = device.allocate(8);
    device.launch("recurse", 1, 1, out, 100);
    assertEquals(100, TestDevice.words(out, 1)[0]);
    assertFault(STACK_OVERFLOW, () -> device.launch("recurse", 1, 1, out, 10_000));
  }

  @Test
  void aTrapNamesItsThread() {
    assertFault(TRAP, () -> device.launch("trap", 1, 128), "thread (70,0,0)");
  }

  @Test
  void waitsThatCannotEndAreReported() {
    long flag = device.allocate(4);
    assertFault(
        DEADLOCK,
        () -> device.launch("handOver", 1, 128, flag, 1),
        "the barrier can never complete: 1 of its 2 waves have arrived, and wave 0 spins");
    assertFault(DEADLOCK, () -> device.launch("lockInWave", 4, 2, flag), "spins");
  }

  @Test
  void invalidLaunchesAndObjects() {
    assertFault(INVALID_LAUNCH, () -> device.launch("trap", 1, 1025), "1 to 1024 threads");
    assertFault(INVALID_LAUNCH, () -> device.launch("trap", 0, 1), "empty");
    Launch greedy = new Launch(Dim3.of(1), Dim3.of(1), 65537);
    assertFault(INVALID_LAUNCH, () -> device.launch("trap", greedy), "65537", "65536");
    assertFault(INVALID_CODE_OBJECT, () -> device.device.load(Arrays.copyOf(programs, 500)));
  }

  @Test
  void instructionsThatHardwareWouldGetWrong() throws IOException {
    Map<String, String> kernels =
        Map.of(
            "vgpr", "v_mov_b32 v16, 0",
            "agpr", "v_accvgpr_write_b32 a0, 0",
            "sgpr", "s_mov_b32 s40, 0",
            "odd", ".long 0x7e027102 // v_mov_b64 v[1:2], v[2:3]",
            "bus", ".long 0xd1010000, 0x00000602 // v_add_f32 v0, s2, s3",
            "unknown", ".long 0xbfff0000");
    TestDevice raw = new TestDevice(TestKernels.fromBodies(directory, "gfx942", kernels));
    Map.of(
            "vgpr", "v16 is past the 16",
            "agpr", "a0 is past the 0",
            "sgpr", "s40 is past",
            "odd", "must be aligned to 2",
            "bus", "constant bus",
            "unknown", "unknown instruction 0xbfff0000")
        .forEach(
            (name, part) ->
                assertFault(ILLEGAL_INSTRUCTION, () -> raw.launch(name, 1, 1, 0), part));
  }

  @Test
  void racesAndUninitialisedReadsOnRequest() {
    TestDevice strict =
        new TestDevice(programs, new DeviceOptions(1, null, DeviceOptions.Checks.RACES));
    long out = strict.allocate(512);
    assertFault(RACE, () -> strict.launch("increment", 1, 1, out), "uninitialised device memory");
    strict.launch("reverse", 2, 128, out, 128, 1);
    assertFault(
        RACE, () -> strict.launch("reverse", 1, 128, out, 128, 0), "wave 0 of the block wrote");
    assertFault(
        RACE,
        () -> strict.launch("reverse", 1, 128, out, 63, 1),
        "uninitialised shared memory at offset 252");
    strict.launch("fill", 1, 64, out);
    strict.launch("increment", 1, 128, out);
  }

  @Test
  void aGridWhoseBlockIdsWouldWrapIsRefused(@TempDir Path scratch) throws IOException {
    TestDevice device = new TestDevice(TestKernels.fromBodies(scratch, "gfx1201", Map.of("k", "")));
    Launch tall = new Launch(new Dim3(1, 65537, 1), Dim3.of(1), 0);
    DeviceFault fault = assertThrows(DeviceFault.class, () -> device.launch("k", tall, 0));
    assertEquals(DeviceFault.Kind.INVALID_LAUNCH, fault.kind());
  }
}
