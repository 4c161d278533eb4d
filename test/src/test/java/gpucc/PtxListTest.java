package gpucc;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each PTX instruction up to sm_89 reaches machine code, or is refused by name. */
class PtxListTest {
  private static final String KERNEL =
      """
      __global__ void k%d(short *h, int *r, long *l, float *f, double *d) {
        asm volatile("{ .reg .pred p, q; .reg .b16 h; .reg .b32 r; .reg .b64 l; .reg .f32 f; .reg .f64 d;"
            "mov.b16 h, %%0; mov.b32 r, %%1; mov.b64 l, %%2; mov.f32 f, %%3; mov.f64 d, %%4; setp.eq.s32 p|q, r, 1; %s;"
            "selp.b16 %%0, h, 1, p; selp.b32 %%1, r, 1, q; mov.b64 %%2, l; mov.f32 %%3, f; mov.f64 %%4, d; }"
            : "+h"(*h), "+r"(*r), "+l"(*l), "+f"(*f), "+d"(*d));
      }
      """;

  private final Scratch scratch;

  PtxListTest(@TempDir Path directory) {
    scratch = new Scratch(directory);
  }

  private static List<String> lines(int part) throws IOException {
    String list = Files.readString(Programs.resource("ptx-instructions.txt"));
    return list.split("\nrefused\n", -1)[part].lines().filter(it -> !it.startsWith("#")).toList();
  }

  private void write(List<String> texts) {
    scratch.write(
        "a.cu",
        texts.stream()
            .map(text -> KERNEL.formatted(texts.indexOf(text), text.replace("%", "%%")))
            .collect(Collectors.joining()));
  }

  @Test
  void whatIsListedCompiles() throws IOException {
    write(lines(0));
    scratch.gpucc("--verify-each --offload-arch=gfx803,gfx942,gfx1100 -c a.cu").output();
    assertTrue(Files.size(scratch.path("a.o")) > 0);
  }

  @Test
  void theRestIsRefusedByName() throws IOException {
    List<String> instructions =
        lines(1).stream().flatMap(it -> Stream.of(it.split("; ", -1))).toList();
    write(instructions);
    String messages = scratch.refused("-c a.cu");
    for (String instruction : instructions) {
      String mnemonic = instruction.substring(0, instruction.indexOf(' '));
      assertTrue(messages.contains("'" + mnemonic + "' is not supported"), messages);
    }
  }
}
