package gpucc;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import gpucc.fuzz.Fuzz;
import gpucc.testing.Command;
import gpucc.testing.Oracle;
import gpucc.testing.Project;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** NVRTC, hipRTC and PTX modules, through the libraries that programs call. */
class RunTimeCompilationTest {
  private static final Path SOURCES = Programs.resource("run-time");
  private static final List<Runtimes> RUNTIMES = List.of(Runtimes.EMULATOR, Runtimes.ROCM_6_3);

  private final Scratch scratch;
  private final Path program;

  RunTimeCompilationTest(@TempDir Path directory) {
    scratch = new Scratch(directory);
    program = scratch.path("program");
  }

  @Test
  void programsCompileSourcesWithNoHostCompilerAndNoFiles() {
    Project.gpucc(SOURCES.resolve("nvrtc.cpp"), "-lnvrtc", "-o", program).output();
    Path headers = scratch.write("my headers/plain.h", "#define FROM_FILE 4000").getParent();
    Command.of("sh", "-c", "mv plain.h \"$(printf '\\303\\251').h\"").in(headers).output();
    Programs.assertPasses(
        Programs.onEmulator(program)
            .with(headers)
            .env("PATH", "")
            .env("TMPDIR", "/nowhere")
            .env("LC_ALL", "C"));
    Programs.assertPasses(Runtimes.ROCM_6_3.command(program, headers));
  }

  @Test
  void programsLoadAndLinkPtx() {
    Path library = SOURCES.resolve("library.cu");
    Project.gpucc(SOURCES.resolve("modules.cpp"), "-lnvrtc", "-o", program).output();
    scratch.gpucc("-rdc=true -lib -o library.a").with(library).output();
    scratch.gpucc("-rdc=true -ptx").with(library).output();
    for (Runtimes runtime : RUNTIMES) {
      String printed =
          runtime
              .command(program, SOURCES.resolve("forms.ptx"), SOURCES.resolve("format-1.ptx"))
              .with(scratch.path("library.a"), scratch.path("library.ptx"))
              .output();
      assertEquals("-3 2.5 123456789 ok\n".repeat(3) + "PASS\n", printed);
    }
  }

  @Test
  void aPtxFileCompilesForEachTargetThatItHasCodeFor() {
    scratch
        .gpucc("--verify-each -O0 --offload-arch=gfx803,gfx1201")
        .with(SOURCES.resolve("forms.ptx"))
        .output();
    assertTrue(scratch.path("forms.hsaco").toFile().length() > 0);
    scratch.refused(
        "--offload-arch=gfx1100 " + SOURCES.resolve("format-1.ptx"), "no device code for gfx1100");
    scratch.write("wrong.ptx", ".version 8.0\n.target sm_80\n.entry k() {\n  ret\n}\n");
    scratch.refused("wrong.ptx", "wrong.ptx:4:3", "expected ';'");
  }

  /** Between them: calls of all kinds, the heap, printf, textures, grid barriers and wide tiles. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "cxx/virtual-functions.cu",
        "library/printf.cu",
        "runtime/textures.cu",
        "runtime/launches.cu",
        "warps/block-parts.cu"
      })
  void aProgramPassesWithNvccsPtxAsItsDeviceCode(String name) {
    Path source = Programs.directory().resolve(name);
    Path ptx = scratch.path("device.ptx");
    Oracle.nvcc("-ptx", "-w", "-arch=sm_89", "--expt-relaxed-constexpr", source, "-o", ptx)
        .output();
    Project.gpucc("-arch=sm_89", "--device-ir=" + ptx, source, "-o", program).output();
    Programs.assertPasses(program);
  }

  @Test
  void intrinsicsGiveWhatNvccsPtxGives() {
    assertEquals(
        0, Fuzz.run("intrinsics", "--count", "60", "--directory", scratch.directory().toString()));
  }
}
