package gpucc.testing;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;

/** ROCm's code object manager, through which its runtime reads code objects. */
public final class Comgr {
  private final Path program;

  /** Builds a small reader in the directory. */
  public Comgr(Path directory) throws IOException {
    Path source = directory.resolve("comgr.c");
    try (InputStream in = Objects.requireNonNull(Comgr.class.getResourceAsStream("comgr.c"))) {
      Files.copy(in, source);
    }
    program = directory.resolve("comgr");
    Path library = Oracle.rocm("lib/libamd_comgr.so");
    Oracle.tool(
            "cc",
            source,
            "-I" + Oracle.rocm("include"),
            library,
            "-Wl,-rpath," + library.getParent(),
            "-o",
            program)
        .output();
  }

  /** The ISA name, then for each kernel its name, argument bytes and descriptor's address. */
  public List<String> read(Path codeObject) {
    // Symbols have one byte in each character, as everywhere in gpucc.
    byte[] printed = Command.of(program, codeObject).output().getBytes(StandardCharsets.UTF_8);
    return new String(printed, StandardCharsets.ISO_8859_1).lines().toList();
  }
}
