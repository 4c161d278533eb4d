package gpucc;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import gpucc.testing.Command;
import gpucc.testing.Oracle;
import gpucc.testing.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

class InstallTest {
  private static final Path EXAMPLE = Project.root().resolve("examples/saxpy.cu");
  private static final String RIGHT = "saxpy: 65536 of 65536 results are right\n";

  @TempDir Path directory;

  private static Path built(String suffix) throws IOException {
    try (Stream<Path> files = Files.list(Project.home().getParent())) {
      return files.filter(file -> file.toString().endsWith(suffix)).findFirst().orElseThrow();
    }
  }

  /** The PATH has no Java, and the JVM must refuse to start if its AOT cache does not fit. */
  private void assertRunsTheExample(Path gpucc) throws IOException {
    Path tools = Files.createDirectory(directory.resolve("tools"));
    for (String tool : List.of("g++", "as", "ld", "readlink")) {
      Files.createSymbolicLink(tools.resolve(tool), Oracle.find(tool).orElseThrow());
    }
    Command run =
        Command.of(gpucc, "--run", EXAMPLE).in(directory).env("PATH", tools).env("JAVA_HOME", "");
    assertEquals(RIGHT, run.env("GPUCC_JAVA_OPTIONS", "-XX:AOTMode=on").output());
    assertTrue(run.with("-v").run().err().contains(" ms "));
  }

  @Test
  void theArchiveWorksAnywhereAndIsSmall() throws IOException {
    Path archive = built(".tar.gz");
    assertTrue(Files.size(archive) <= 50_000_000, Files.size(archive) + " bytes");
    Path place = Files.createDirectory(directory.resolve("some where"));
    Command.of("tar", "-xf", archive, "-C", place).output();
    Command.of("chmod", "-R", "a-w", place).output();
    assertRunsTheExample(place.resolve("gpucc/bin/gpucc"));
    Command.of("chmod", "-R", "u+w", place).output();
  }

  @Test
  void theDebianPackageWorks() throws IOException {
    Oracle.tool("dpkg-deb").with("--extract", built(".deb"), directory).output();
    assertRunsTheExample(directory.resolve("usr/bin/gpucc"));
    assertTrue(
        Files.readString(directory.resolve("usr/share/man/man1/gpucc.1"))
            .contains("offload\\-arch"));
    assertTrue(
        Files.readString(directory.resolve("usr/share/bash-completion/completions/gpucc"))
            .contains("--offload-arch"));
  }

  @Test
  @EnabledIfSystemProperty(named = "sweep", matches = ".*")
  void aFreshCloneBuildsOnceUnderParallelMake() throws IOException {
    Oracle.tool("git", "clone", "--quiet", Project.root().toUri(), "a clone")
        .in(directory)
        .output();
    Files.writeString(
        directory.resolve("Makefile"),
        "all: 1 2 3 4 5 6 7 8\n1 2 3 4 5 6 7 8:\n\t'a clone/gpucc' 'a clone/examples/saxpy.cu' -o $@\n");
    Command.Result make = Oracle.tool("make", "-j8").in(directory).run();
    assertEquals(0, make.status(), make.err());
    assertEquals(1, make.err().lines().filter("gpucc: built"::equals).count(), make.err());
    assertEquals(-1, Files.mismatch(directory.resolve("1"), directory.resolve("8")));
    assertEquals(RIGHT, Command.of(directory.resolve("8")).output());
  }

  @Test
  void aRelativePathToGpuccMayLeaveALinkedDirectory() throws IOException {
    Files.createSymbolicLink(directory.resolve("inside"), Project.home().resolve("lib"));
    Command gpucc = Command.of("sh", "./inside/../bin/gpucc", "--run", EXAMPLE);
    assertEquals(RIGHT, gpucc.in(directory).output());
  }

  @Test
  void theLauncherWorksThroughALink() throws IOException {
    Path link = Files.createSymbolicLink(directory.resolve("cc"), Project.root().resolve("gpucc"));
    assertEquals(RIGHT, Command.of(link, "--run", EXAMPLE).in(directory).output());
  }
}
