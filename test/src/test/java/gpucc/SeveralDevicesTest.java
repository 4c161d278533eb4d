package gpucc;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import gpucc.testing.Command;
import gpucc.testing.Project;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The emulator as several devices, and what each of them may touch. */
class SeveralDevicesTest {
  @TempDir Path directory;

  private Command onThreeDevices(Path source) {
    Path program = directory.resolve("program");
    Project.gpucc(source, "-o", program).output();
    return Programs.onEmulator(program).env("GPUCC_EMULATOR_DEVICES", "3");
  }

  @Test
  void peersReachEachOther() {
    Programs.assertPasses(onThreeDevices(Programs.directory().resolve("runtime/peers.cu")));
  }

  @Test
  void memoryWithoutAccessIsAFault() {
    Command program = onThreeDevices(Programs.resource("runtime/no-access.cu"));
    Map.of(
            "peer", "that device 1 has no access to",
            "unset", "that device 0 has no access to",
            "read-only", "read-only 4096 bytes of device memory")
        .forEach(
            (kind, message) -> {
              Command.Result result = program.with(kind).run();
              assertEquals("cudaErrorIllegalAddress\n", result.out());
              assertTrue(result.err().contains(message), result.err());
            });
  }
}
