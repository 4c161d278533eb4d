package gpucc;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import gpucc.testing.Command;
import gpucc.testing.Project;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/** The whole-program tests: files that print PASS and exit with 0 when their results are right. */
final class Programs {
  private Programs() {}

  static Path directory() {
    return Project.root().resolve("test/src/test/programs");
  }

  /** Those of the math libraries have next to no device code, and need more of ROCm. */
  static List<Path> all() {
    return in("").stream().filter(file -> !file.getParent().endsWith("math")).toList();
  }

  static List<Path> in(String area) {
    try (Stream<Path> files = Files.walk(directory().resolve(area))) {
      return files.filter(file -> file.toString().matches(".*\\.(cu|hip)")).sorted().toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The flag that a program's name asks for. */
  static String flagOf(Path program) {
    String name = program.getFileName().toString();
    return name.contains("-rdc.")
        ? "-rdc=true"
        : name.contains("-20.") ? "-std=c++20" : "-std=c++17";
  }

  /** The sources that tests use and that do not check themselves. */
  static Path resource(String file) {
    return Project.root().resolve("test/src/test/resources").resolve(file);
  }

  static Command onEmulator(Path executable) {
    return Runtimes.EMULATOR.command(executable);
  }

  static void assertPasses(Path executable) {
    assertPasses(onEmulator(executable));
  }

  static void assertPasses(Command program) {
    Command.Result result = program.run();
    String printed = result.out() + result.err();
    assertEquals(0, result.status(), printed);
    assertTrue(result.out().lines().anyMatch("PASS"::equals), printed);
  }

  /**
   * Choices that depend on the name alone, so that adding a program changes none for the others.
   */
  static SplittableRandom diceOf(Path program) {
    return new SplittableRandom(program.getFileName().toString().hashCode());
  }
}
