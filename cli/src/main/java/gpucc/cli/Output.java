package gpucc.cli;

import gpucc.driver.host.Workspace;
import gpucc.driver.job.DriverMessage;
import gpucc.driver.job.Failure;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.function.Predicate;

/** A file that is written whole or not at all; {@code -} is standard output. */
final class Output {
  private static final OutputStream STANDARD_OUTPUT = new FileOutputStream(FileDescriptor.out);

  private final String name;
  private final Workspace workspace;

  Output(String name, Workspace workspace) {
    this.name = name;
    this.workspace = workspace;
  }

  String name() {
    return name;
  }

  void write(byte[] bytes) {
    try {
      if (name.equals("-")) {
        toStandardOutput(bytes);
      } else if (isStream()) {
        Files.write(Path.of(name), bytes);
      } else {
        replaceWith(Files.write(workspace.beside(Path.of(name)), bytes));
      }
    } catch (IOException e) {
      throw Failure.unwritable(name, e);
    }
  }

  /** {@code System.out} would keep a failure to itself. A reader that has left needs no message. */
  static void toStandardOutput(byte[] bytes) {
    try {
      STANDARD_OUTPUT.write(bytes);
    } catch (IOException e) {
      throw "Broken pipe".equals(e.getMessage())
          ? Failure.reported()
          : new Failure(DriverMessage.NO_STANDARD_OUTPUT, String.valueOf(e.getMessage()));
    }
  }

  /**
   * Has {@code producer} write the content to the path that it is given, and tell whether it did.
   */
  boolean produce(Predicate<Path> producer) {
    try {
      boolean isStream = isStream();
      Path draft =
          isStream
              ? workspace.temporary(".out")
              : Files.createFile(workspace.beside(Path.of(name)));
      if (!producer.test(draft)) return false;
      if (isStream) {
        write(Files.readAllBytes(draft));
      } else {
        replaceWith(draft);
      }
      return true;
    } catch (IOException e) {
      throw Failure.unwritable(name, e);
    }
  }

  /** Removes what an earlier run left, so that a build cannot take it for this run's result. */
  void discard() {
    if (!name.equals("-") && Files.isRegularFile(Path.of(name), LinkOption.NOFOLLOW_LINKS)) {
      Path.of(name).toFile().delete();
    }
  }

  /** A device, a pipe or a link must be written through, not replaced. */
  boolean isStream() {
    Path path = Path.of(name);
    return name.equals("-")
        || (name.startsWith("/dev/") && Files.isSymbolicLink(path))
        || (Files.exists(path) && !Files.isRegularFile(path));
  }

  private void replaceWith(Path draft) throws IOException {
    Files.move(draft, Path.of(name), StandardCopyOption.ATOMIC_MOVE);
  }
}
