package gpucc.testing;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** LLVM's assembler and linker for AMD GPUs. */
public final class LlvmAssembler {
  private LlvmAssembler() {}

  /** {@code llvm-mc} for a target id, such as {@code gfx90a:xnack-}, and a wave size. */
  public static Command command(String targetId, int waveSize) {
    String[] parts = targetId.split(":", -1);
    StringBuilder features = new StringBuilder("-mattr=+wavefrontsize" + waveSize);
    for (int i = 1; i < parts.length; i++) {
      int sign = parts[i].length() - 1;
      features.append(',').append(parts[i].charAt(sign)).append(parts[i], 0, sign);
    }
    return Oracle.tool("llvm-mc-22", "-triple=amdgcn-amd-amdhsa", "-mcpu=" + parts[0], features);
  }

  /** The code object that such a command and the linker make of text with a character per byte. */
  public static byte[] link(Command assembler, String assembly, Path directory) throws IOException {
    Path source = Files.writeString(directory.resolve("assembled.s"), assembly, ISO_8859_1);
    Path object = directory.resolve("assembled.o");
    Path linked = directory.resolve("assembled.co");
    assembler.with("-filetype=obj", source, "-o", object).output();
    Oracle.tool("ld.lld-22", "-shared", object, "-o", linked).output();
    return Files.readAllBytes(linked);
  }
}
