package gpucc.cli.setup;

import gpucc.driver.device.CudaToolkit;
import gpucc.driver.link.VendorLibraries;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * The files by which build tools know a toolkit. Each vendor library has a linker script, since a
 * search that found none here would go on to a vendor's own toolkit.
 */
final class ToolkitFiles {
  /** The names under which programs open NVRTC and hipRTC. */
  private static final List<String> OPENED_COMPILERS =
      List.of(
          "libnvrtc.so",
          "libnvrtc.so.11.2",
          "libnvrtc.so.12",
          "libnvrtc.so.13",
          "libhiprtc.so",
          "libhiprtc.so.6",
          "libhiprtc.so.7");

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
    writeScript(home, "nvrtc_static", "INPUT(libnvrtc.so)");
    writeScript(home, "nvrtc-builtins_static", "INPUT(libnvrtc.so)");
    for (String name : OPENED_COMPILERS) {
      Path link = home.resolve("lib/aliases/" + name);
      Files.deleteIfExists(link);
      Files.createSymbolicLink(link, Path.of("../" + name.substring(0, name.indexOf('.')) + ".so"));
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
