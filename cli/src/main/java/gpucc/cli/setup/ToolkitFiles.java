package gpucc.cli.setup;

import gpucc.driver.device.CudaToolkit;
import gpucc.driver.link.VendorLibraries;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * The files by which build tools know a toolkit. Each vendor library has a linker script, since a
 * search that found none here would go on to a vendor's own toolkit.
 */
final class ToolkitFiles {
  private ToolkitFiles() {}

  static void write(Path home) throws IOException {
    Files.writeString(home.resolve("version.txt"), "CUDA Version " + CudaToolkit.RELEASE + ".0\n");
    for (String name : VendorLibraries.RUNTIMES) {
      if (!name.equals("gpucc")) writeScript(home, name, "INPUT(libgpucc.so)");
    }
    for (String name : VendorLibraries.MATH) writeScript(home, name, "INPUT(libgpucc.so)");
    for (String name : VendorLibraries.LACKING) {
      writeScript(home, name, "ASSERT(0, \"gpucc does not have the library '" + name + "'\");");
    }
  }

  private static void writeScript(Path home, String name, String command) throws IOException {
    // The loader would stop at a script too. These two have real libraries in an earlier directory.
    boolean isShared = name.equals("cuda") || name.equals("cudart");
    Files.writeString(
        home.resolve("lib/lib" + name + (isShared ? ".so" : ".a")),
        "/* A linker script. */\n" + command + "\n");
  }
}
