package gpucc.driver.host;

import gpucc.driver.job.Failure;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The temporary files and child processes of a run. None of them outlives it, however it ends. */
public final class Workspace implements AutoCloseable {
  private final List<Process> children = new ArrayList<>();
  private final List<Path> files = new ArrayList<>();
  private @Nullable Path directory;
  private boolean closed;

  /** A path for a new file in a directory that only this user can read. */
  public synchronized Path temporary(String extension) {
    requireOpen();
    if (directory == null) {
      Path parent = Path.of(System.getenv().getOrDefault("TMPDIR", "/tmp"));
      try {
        // Files.createTempDirectory would start SecureRandom, which takes longer than a compile.
        directory =
            Files.createDirectory(
                parent.resolve("gpucc-" + uniqueName()),
                PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
      } catch (IOException e) {
        throw Failure.unwritable(parent.toString(), e);
      }
    }
    return track(directory.resolve(files.size() + extension));
  }

  /** A path beside {@code output}, from which a rename puts a whole file in place. */
  public synchronized Path beside(Path output) {
    requireOpen();
    return track(output.resolveSibling(".gpucc-" + uniqueName() + ".tmp"));
  }

  private static String uniqueName() {
    return Long.toString(
        System.nanoTime() ^ (long) (Math.random() * Long.MAX_VALUE), Character.MAX_RADIX);
  }

  private Path track(Path file) {
    files.add(file);
    return file;
  }

  public synchronized Process start(ProcessBuilder builder) throws IOException {
    requireOpen();
    Process child = builder.start();
    children.add(child);
    return child;
  }

  private void requireOpen() {
    if (closed) throw Failure.reported();
  }

  @Override
  public synchronized void close() {
    closed = true;
    for (Process child : children) {
      if (!child.isAlive()) continue;
      // The compiler driver removes its own temporary files when it is asked to end.
      List<ProcessHandle> descendants = child.descendants().toList();
      child.destroy();
      for (ProcessHandle descendant : descendants) descendant.destroy();
      child.onExit().join();
    }
    for (Path file : files) file.toFile().delete();
    File[] strays = directory == null ? null : directory.toFile().listFiles();
    if (directory == null || strays == null) return;
    for (File stray : strays) stray.delete();
    directory.toFile().delete();
  }
}
