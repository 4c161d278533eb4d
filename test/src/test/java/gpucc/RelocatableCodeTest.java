package gpucc;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import gpucc.testing.Command;
import gpucc.testing.Oracle;
import gpucc.testing.Project;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RelocatableCodeTest {
  private static final Path SOURCES = Project.root().resolve("test/src/test/builds/relocatable");

  private final Scratch scratch;

  RelocatableCodeTest(@TempDir Path directory) {
    scratch = new Scratch(directory);
  }

  private void compile(String... names) {
    Command command = scratch.gpucc("-dc");
    for (String name : names) command = command.with(SOURCES.resolve(name + ".cu"));
    command.output();
  }

  private void assertLinksAndPasses(String inputs) {
    scratch.gpucc(inputs + " -o program").output();
    Programs.assertPasses(scratch.path("program"));
  }

  @Test
  void objectsAndArchivesLinkInEveryWay() {
    compile("main", "library", "unneeded");
    assertLinksAndPasses("main.o library.o");
    Oracle.tool("ar", "rcs", "libparts.a", "unneeded.o", "library.o")
        .in(scratch.directory())
        .output();
    assertLinksAndPasses("main.o -L. -lparts");
    Oracle.tool("ar", "rcsT", "thin.a", "library.o").in(scratch.directory()).output();
    assertLinksAndPasses("main.o thin.a");
    scratch.gpucc("-dlink main.o library.o -o device.o").output();
    assertLinksAndPasses("main.o library.o device.o");

    scratch.refused("main.o", "undefined device symbol 'scale(int)'");
    scratch.write("twin.cu", "__device__ int scale(int x) { return x; }");
    scratch.refused("-rdc=true main.o library.o twin.cu", "'scale(int)' is defined in both");
    scratch.refused("main.o library.o --offload-arch=gfx1100", "holds no device code for gfx1100");
  }

  @Test
  void callsAcrossFilesAreInlined() {
    compile("main", "library");
    scratch.gpucc("-dlink main.o library.o -o device.o").output();
    String symbols = Oracle.tool("strings", scratch.path("device.o")).output();
    assertFalse(symbols.contains("_Z5scalei"), symbols);
  }

  /** The objects of a released format stay in the project, and must link for ever. */
  @Test
  void formatVersionOneStillLinks() {
    assertLinksAndPasses(
        SOURCES.resolve("format-1/main.o") + " " + SOURCES.resolve("format-1/library.o"));
  }

  @Test
  void formatVersionOneSharesTemplatesWithNewObjects() {
    scratch.gpucc("-dc " + SOURCES.resolve("template-main.cu") + " -o template-main.o").output();
    assertLinksAndPasses("template-main.o " + SOURCES.resolve("format-1/template-library.o"));
  }

  @Test
  void masksSurviveInObjectsOfEachFormat() {
    assertLinksAndPasses(SOURCES.resolve("format-1/masks.o").toString());
    scratch.gpucc("-dc -arch=sm_80 " + SOURCES.resolve("masks.cu")).output();
    assertLinksAndPasses("masks.o");
  }

  @Test
  void withoutRelocationTheErrorSaysWhatToDo() {
    String messages =
        scratch.refused("-c " + SOURCES.resolve("main.cu"), "scale(int)", "-rdc=true");
    assertEquals(3, messages.split("undefined device symbol", -1).length - 1, messages);
  }
}
