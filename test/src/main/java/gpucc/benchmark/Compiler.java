package gpucc.benchmark;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import gpucc.testing.Command;
import gpucc.testing.Oracle;
import gpucc.testing.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * The compilers that are compared. One that lacks a program's runtime API gets the HIP port that
 * lies beside it, or else macros that rename the calls.
 */
enum Compiler {
  GPUCC("gpucc"),
  CLANG("clang++-22"),
  HIPCC("hipcc"),
  NVCC("nvcc");

  /** Debian's hipcc is older than gfx942, so it gets the nearest target that it knows. */
  private static final String HIPCC_TARGET = "gfx90a";

  final String program;

  Compiler(String program) {
    this.program = program;
  }

  boolean isInstalled() {
    return this == GPUCC || Oracle.find(program).isPresent();
  }

  /** The command for {@code source} at -O3, to which the caller adds the stage and the output. */
  Command command(Path source, String target, Path scratch) throws IOException {
    if (this == CLANG && source.toString().endsWith(".cl")) {
      String libraries = "--rocm-device-lib-path=" + Oracle.rocm("lib/amdgcn/bitcode");
      return Oracle.tool(
          "clang-22", "--target=amdgcn-amd-amdhsa", "-mcpu=" + target, libraries, "-O3", source);
    }
    boolean isHip = isHip(source);
    Path port = source.resolveSibling(CompileTimes.nameOf(source) + ".hip");
    if ((this == CLANG || this == HIPCC) && !isHip && Files.exists(port)) {
      return command(port, target, scratch);
    }
    Command command =
        switch (this) {
          case GPUCC -> Project.gpucc("--offload-arch=" + target);
          case CLANG -> Oracle.clangHip("--offload-arch=" + target);
          case HIPCC ->
              Oracle.tool(
                      program,
                      "--offload-arch=" + HIPCC_TARGET,
                      "-include",
                      "hip/hip_runtime.h",
                      "-x",
                      "hip")
                  .env("HIP_PLATFORM", "amd");
          case NVCC ->
              Oracle.tool(program, "--extended-lambda", "--expt-relaxed-constexpr", "-x", "cu");
        };
    if (this == NVCC && isHip) {
      command = command.with(standIns(scratch.resolve("for-nvcc"), "hip/hip_runtime.h"));
      command = command.with(renames(source, "hip", "cuda").toArray());
    } else if (this != NVCC && this != GPUCC && !isHip) {
      command = command.with(standIns(scratch.resolve("for-hip"), "cuda.h", "cuda_runtime.h"));
      command = command.with(renames(source, "cuda", "hip").toArray());
    }
    return command.with("-std=c++17", "-O3", "-w", source);
  }

  static boolean isHip(Path source) throws IOException {
    return source.toString().endsWith(".hip")
        || Files.readString(source, ISO_8859_1).contains("hip/hip_runtime.h");
  }

  /** The flag that finds empty files under the names of the other runtime's headers. */
  private static String standIns(Path directory, String... headers) throws IOException {
    for (String header : headers) {
      Files.createDirectories(directory.resolve(header).getParent());
      Files.writeString(directory.resolve(header), "");
    }
    return "-I" + directory;
  }

  private static List<String> renames(Path source, String from, String to) throws IOException {
    return Pattern.compile("\\b" + from + "[A-Z]\\w+")
        .matcher(Files.readString(source, ISO_8859_1))
        .results()
        .map(MatchResult::group)
        .distinct()
        .map(name -> "-D" + name + "=" + to + name.substring(from.length()))
        .toList();
  }
}
