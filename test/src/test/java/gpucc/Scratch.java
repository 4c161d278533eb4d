package gpucc;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import gpucc.testing.Command;
import gpucc.testing.Project;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A directory in which a test writes files and runs gpucc as a user would. */
record Scratch(Path directory) {
  Path path(String name) {
    return directory.resolve(name);
  }

  Path write(String name, String text) {
    try {
      Files.createDirectories(path(name).getParent());
      return Files.writeString(path(name), text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The words of {@code line} are separated by single spaces. */
  Command gpucc(String line) {
    return Project.gpucc((Object[]) line.split(" ", -1)).in(directory);
  }

  /** Runs a command that must be refused in the proper way, and gives its messages. */
  String refused(String line, String... expected) {
    write("out", "left by an earlier run");
    Command.Result result = gpucc(line + " -o out").run();
    assertEquals(1, result.status(), result.err());
    assertFalse(Files.exists(path("out")), "an output file is left");
    assertFalse(
        result.err().contains(".java:") || result.err().contains("internal compiler error"),
        result.err());
    for (String text : expected) assertTrue(result.err().contains(text), result.err());
    return result.err();
  }
}
