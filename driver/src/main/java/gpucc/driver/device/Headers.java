package gpucc.driver.device;

import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where the headers are. */
public final class Headers {
  private Headers() {}

  /** The CUDA and HIP headers, which both sides read. */
  public static String shared(Path home) {
    return home.resolve("include").toString();
  }

  /** The device side's standard headers and device library. */
  private static String deviceOnly(Path home) {
    return home.resolve("device-include").toString();
  }

  /** Where the device side finds the headers that are not the program's. */
  static List<String> bundled(Path home, @Nullable HostLibrary library) {
    List<String> directories = new ArrayList<>(List.of(deviceOnly(home), shared(home)));
    directories.addAll(
        library != null ? library.directories() : List.of(deviceOnly(home) + "/std"));
    return directories;
  }

  public static String prelude(Path home) {
    return shared(home) + "/gpucc/prelude.h";
  }

  static String openClPrelude(Path home) {
    return deviceOnly(home) + "/gpucc/opencl.h";
  }

  /** Makefiles name the CUDA toolkit's or ROCm's directory, whose headers would hide gpucc's. */
  public static List<String> userDirectories(List<String> directories) {
    List<String> kept = new ArrayList<>();
    for (String directory : directories) {
      boolean isToolkit =
          new File(directory, "crt/host_config.h").exists()
              || new File(directory, "hip/amd_detail").exists();
      if (!isToolkit) kept.add(directory);
    }
    return kept;
  }
}
