package gpucc.cli;

import gpucc.driver.job.DriverMessage;
import gpucc.driver.job.Failure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Objects;
import java.util.UUID;

/**
 * The directory in which an ICD loader finds gpucc's OpenCL platform. Its file holds an absolute
 * path, and a home can be moved, so it is written on request.
 */
final class OpenClVendors {
  private OpenClVendors() {}

  static Path directory(Path home) {
    Path library = home.toAbsolutePath().resolve("lib/libgpucc-opencl.so");
    if (!Files.exists(library)) throw new Failure(DriverMessage.NO_OPENCL_PLATFORM);
    Path directory = (Files.isWritable(home) ? home : cacheFor(home)).resolve("etc/OpenCL/vendors");
    try {
      Files.createDirectories(directory);
      Path draft =
          Files.writeString(directory.resolve(UUID.randomUUID().toString()), library + "\n");
      Files.move(draft, directory.resolve("gpucc.icd"), StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      throw new Failure(DriverMessage.UNWRITABLE, directory, e.toString());
    }
    return directory;
  }

  private static Path cacheFor(Path home) {
    String caches =
        Objects.requireNonNullElse(
            System.getenv("XDG_CACHE_HOME"), System.getProperty("user.home") + "/.cache");
    return Path.of(caches, "gpucc", "homes", home.toAbsolutePath().toString());
  }
}
