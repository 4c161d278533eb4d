package gpucc.benchmark;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import gpucc.boundary.rewrite.HostRewriter;
import gpucc.boundary.rewrite.HostText;
import gpucc.frontend.diagnostics.Diagnostics;
import gpucc.frontend.lex.Dialect;
import gpucc.testing.Command;
import gpucc.testing.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;

/** Makes a plain C++ file of a program's host code, which no CUDA compiler can build faster. */
final class HostFloor {
  private HostFloor() {}

  /** g++ on the user's own lines, without device code, and on the headers that they include. */
  static Command command(Path source, Path scratch) throws IOException {
    Path preprocessed = scratch.resolve("host.ii");
    Project.gpucc("--cuda-host-only", "-E", "-Xcompiler", "-dI", source, "-o", preprocessed)
        .output();
    String text =
        new String(
            new HostRewriter(
                    new HostText(Files.readAllBytes(preprocessed)),
                    new HostRewriter.Settings(Dialect.CXX, false, true),
                    new Diagnostics())
                .rewrite(Set.of()),
            ISO_8859_1);
    Path plain = Files.writeString(scratch.resolve("host.cpp"), usersLines(text), ISO_8859_1);
    return Command.of("g++", "-std=gnu++17", "-O3", "-w", "-D__GPUCC_HOST__")
        .with(Compiler.isHip(source) ? "-D__HIPCC__" : "-D__CUDACC__")
        .with("-isystem", Project.home().resolve("include"), "-include", "gpucc/prelude.h", plain);
  }

  /** {@code -dI} leaves each include directive before the marker that enters its file. */
  private static String usersLines(String preprocessed) {
    StringBuilder kept = new StringBuilder();
    String include = "";
    boolean isUsers = false;
    for (String line : preprocessed.lines().toList()) {
      if (line.startsWith("# ")) {
        String file = line.substring(line.indexOf('"') + 1);
        boolean wasUsers = isUsers;
        isUsers = !file.startsWith("/usr/") && !file.startsWith(Project.home().toString());
        if (wasUsers && !isUsers && file.contains("\" 1")) kept.append(include).append('\n');
      } else if (isUsers && line.startsWith("#include")) {
        include = line;
      } else if (isUsers) {
        kept.append(line).append('\n');
      }
    }
    return kept.toString();
  }
}
