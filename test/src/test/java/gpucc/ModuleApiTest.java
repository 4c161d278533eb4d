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
  private static final Path SOURCES = Programs.resource("module-api");

  @TempDir Path directory;

  @Test
  void theDriverApiAndHipLoadAndRunACodeObject() {
    Path module = directory.resolve("scale.fatbin");
    Project.gpucc("-fatbin", SOURCES.resolve("scale.cu"), "-o", module).output();
    Path program = link(SOURCES.resolve("load.cpp"));
    for (Runtimes runtime : Runtimes.values()) {
      Programs.assertPasses(runtime.command(program).with(module));
    }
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
    assertEquals("64 4 gfx942 1\n", Programs.onEmulator(link(object)).output());
  }

  private Path link(Path input) {
    Path program = directory.resolve("program");
    Project.gpucc(input, "-lcuda", "-o", program).output();
    return program;
  }
}
