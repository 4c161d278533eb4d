package gpucc;

import static org.junit.jupiter.api.Assertions.assertEquals;

import gpucc.testing.Command;
import gpucc.testing.Oracle;
import gpucc.testing.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The parts of the runtime library that a single source file cannot reach. */
class ModuleApiTest {
  private static final Path SOURCES = Project.root().resolve("test/src/test/resources/module-api");

  @TempDir Path directory;

  @Test
  void theDriverApiAndHipLoadAndRunACodeObject() {
    Path module = directory.resolve("scale.fatbin");
    Project.gpucc("-fatbin", SOURCES.resolve("scale.cu"), "-o", module).output();
    assertEquals("PASS\n", run(SOURCES.resolve("load.cpp"), module));
  }

  @Test
  void objectsFromTheInstalledHipHeadersGetTheirProperties() throws IOException {
    Oracle.file(Path.of("/usr/include/hip/hip_runtime_api.h"));
    String text =
        """
        #include <hip/hip_runtime_api.h>
        #include <stdio.h>
        int main(void) {
          hipDeviceProp_t p;
          hipGetDeviceProperties(&p, 0);
          printf("%d %d %s %d\\n", p.warpSize, p.multiProcessorCount, p.gcnArchName, p.managedMemory);
        }
        """;
    Path source = Files.writeString(directory.resolve("properties.c"), text);
    Path object = directory.resolve("properties.o");
    Command.of("cc", "-D__HIP_PLATFORM_AMD__", "-c", source, "-o", object).output();
    assertEquals("64 4 gfx942 1\n", run(object));
  }

  private String run(Path input, Object... arguments) {
    Path program = directory.resolve("program");
    Project.gpucc(input, "-lcuda", "-o", program).output();
    return Command.of(program).with(arguments).env("GPUCC_DEVICE", "emulator").output();
  }
}
