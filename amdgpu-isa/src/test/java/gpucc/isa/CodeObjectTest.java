package gpucc.isa;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import gpucc.isa.object.AssemblyWriter;
import gpucc.isa.object.CodeObject;
import gpucc.isa.object.CodeObjectWriter;
import gpucc.isa.object.OffloadBundle;
import gpucc.isa.program.Program;
import gpucc.testing.Comgr;
import gpucc.testing.Command;
import gpucc.testing.LlvmAssembler;
import gpucc.testing.Oracle;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Whole code objects and bundles beside those of LLVM's tools, and as ROCm reads them. */
class CodeObjectTest {
  private static final Target GFX942 = Target.of(Processor.GFX942);

  @TempDir Path directory;

  static Stream<Target> targets() {
    return Stream.concat(
        Arrays.stream(Processor.values()).map(Target::of),
        Stream.of(
            Target.parse("gfx90a:xnack-:sramecc+"), Target.parse("gfx1100").withWaveSize(64)));
  }

  private Path written(Target target) throws IOException {
    return Files.write(
        directory.resolve("ours.co"), CodeObjectWriter.write(SamplePrograms.of(target)));
  }

  private Path assembled(Program program, Object... flags) throws IOException {
    Command assembler =
        LlvmAssembler.command(program.target().toString(), program.target().waveSize());
    return Files.write(
        directory.resolve("theirs.co"),
        LlvmAssembler.link(assembler.with(flags), AssemblyWriter.write(program), directory));
  }

  private static CodeObject read(Path file) throws IOException {
    return CodeObject.read(ByteBuffer.wrap(Files.readAllBytes(file)));
  }

  private static CodeObject.Symbol symbol(CodeObject object, String name) {
    return object.symbols().stream()
        .filter(symbol -> symbol.name().equals(name))
        .findFirst()
        .orElseThrow();
  }

  /** A symbol's loaded bytes, with each address made relative to what it should point at. */
  private static byte[] contents(CodeObject object, String name) {
    try (Arena arena = Arena.ofConfined()) {
      CodeObject.Symbol symbol = symbol(object, name);
      MemorySegment image = arena.allocate(object.imageSize(), 4096);
      object.load(image);
      ByteBuffer bytes =
          ByteBuffer.wrap(
                  image.asSlice(symbol.address(), symbol.size()).toArray(ValueLayout.JAVA_BYTE))
              .order(ByteOrder.LITTLE_ENDIAN);
      long table = symbol(object, "table").address();
      if (name.endsWith(".kd")) {
        assertEquals(
            symbol(object, name.replace(".kd", "")).address(),
            symbol.address() + bytes.getLong(16));
        bytes.putLong(16, 0);
      } else if (name.startsWith("kernel")) {
        assertEquals(0, symbol.address() % 256);
        assertEquals(
            table,
            symbol.address()
                + 4
                + ((long) bytes.getInt(16) << 32 | (bytes.getInt(8) & 0xffffffffL)));
        bytes.putInt(8, 0).putInt(16, 0);
      } else if (name.equals("pointers")) {
        assertEquals(
            image.address() + symbol(object, "helper with space").address(), bytes.getLong(8));
        assertEquals(image.address() + table + 4, bytes.getLong(16));
        bytes.putLong(8, 0).putLong(16, 0);
      }
      return bytes.array();
    }
  }

  @ParameterizedTest
  @MethodSource("targets")
  void llvmBuildsTheSameObjectFromTheAssembly(Target target) throws IOException {
    CodeObject ours = read(written(target));
    CodeObject theirs = read(assembled(SamplePrograms.of(target)));
    assertEquals(target, ours.target());
    assertEquals(target, theirs.target());
    assertEquals(List.of(SamplePrograms.AWKWARD_FORMAT), ours.printfFormats());
    assertEquals(theirs.printfFormats(), ours.printfFormats());
    assertEquals(
        theirs.kernels().stream().map(CodeObject.Entry::kernel).toList(),
        ours.kernels().stream().map(CodeObject.Entry::kernel).toList());
    assertEquals(theirs.symbols().size(), ours.symbols().size());
    for (String name :
        List.of("helper with space", "kernel0", "kernel5", "table", "pointers", "counter")) {
      assertEquals(symbol(theirs, name).exported(), symbol(ours, name).exported(), name);
      assertArrayEquals(contents(theirs, name), contents(ours, name), name);
    }
    for (CodeObject.Entry kernel : ours.kernels()) {
      assertArrayEquals(
          contents(theirs, kernel.name() + ".kd"),
          contents(ours, kernel.name() + ".kd"),
          kernel.toString());
    }
  }

  @Test
  void readelfFindsNothingWrong() throws IOException {
    Command.Result result =
        Oracle.tool("llvm-readelf-22", "--all", "--hash-symbols", written(GFX942)).run();
    assertEquals("", result.err());
    for (String fact :
        List.of(
            "DYN (Shared object file)",
            "gfx942, xnack, sramecc",
            "ABI Version:                       3",
            "R_AMDGPU_RELATIVE64",
            ".symbol:         kernel3.kd",
            "NT_AMDGPU_METADATA")) {
      assertTrue(result.out().contains(fact), fact + " in\n" + result.out());
    }
    assertFalse(result.out().contains("Invalid"), result.out());
    assertTrue(Files.size(written(GFX942)) < 1 << 16, "zeros take no room");
  }

  @Test
  void comgrReadsTheMetadataAndFindsSymbols() throws IOException {
    Path file = written(GFX942);
    List<String> lines = new Comgr(directory).read(file);
    assertEquals(7, lines.size());
    assertEquals("amdgcn-amd-amdhsa--gfx942", lines.getFirst());
    assertEquals("kernel5 272 " + symbol(read(file), "kernel5.kd").address(), lines.getLast());
  }

  @Test
  void lineTablesAgreeWithLlvm() throws IOException {
    Path file = written(GFX942);
    long entry = symbol(read(file), "kernel2").address();
    assertEquals(
        "dir with space/k.cu:700:3 /abs/helper.h:12:200",
        String.join(
            " ",
            Oracle.tool(
                    "llvm-symbolizer-22",
                    "--functions=none",
                    "--obj=" + file,
                    entry + 4,
                    entry + 24)
                .output()
                .lines()
                .filter(line -> !line.isEmpty())
                .toList()));
    for (int version : new int[] {0, 4, 5}) {
      CodeObject object =
          read(
              version == 0
                  ? file
                  : assembled(SamplePrograms.of(GFX942), "-dwarf-version=" + version));
      long start = symbol(object, "kernel2").address();
      assertEquals(SamplePrograms.FIRST_LINE, object.lineAt(start + 12));
      assertEquals(SamplePrograms.SECOND_LINE, object.lineAt(start + 20));
      assertNull(object.lineAt(0));
    }
  }

  @Test
  void withoutLinesNoFileIsNamed() {
    Program program = SamplePrograms.of(GFX942).withoutLines();
    assertFalse(AssemblyWriter.write(program).contains("k.cu"));
    assertFalse(new String(CodeObjectWriter.write(program), ISO_8859_1).contains("k.cu"));
  }

  @Test
  void bundlesEqualThoseOfClangsBundler() throws IOException {
    Target second = Target.parse("gfx90a:xnack+");
    byte[] first = CodeObjectWriter.write(SamplePrograms.of(GFX942));
    byte[] other = CodeObjectWriter.write(SamplePrograms.of(second));
    List<OffloadBundle.Entry> entries =
        List.of(OffloadBundle.Entry.of(GFX942, first), OffloadBundle.Entry.of(second, other));
    Path bundle = directory.resolve("bundle");
    Oracle.tool(
            "clang-offload-bundler-22",
            "--type=o",
            "--bundle-align=4096",
            "--targets=host-x86_64-unknown-linux-gnu,hipv4-amdgcn-amd-amdhsa--gfx942,hipv4-amdgcn-amd-amdhsa--gfx90a:xnack+",
            "--input=/dev/null",
            "--input=" + Files.write(directory.resolve("a"), first),
            "--input=" + Files.write(directory.resolve("b"), other),
            "--output=" + bundle)
        .output();
    assertArrayEquals(Files.readAllBytes(bundle), OffloadBundle.write(entries));
    assertEquals(entries, OffloadBundle.read(ByteBuffer.wrap(Files.readAllBytes(bundle))));
  }

  @Test
  void damagedFilesAreRefusedWithAReason() {
    byte[] whole = CodeObjectWriter.write(SamplePrograms.of(GFX942));
    Random random = new Random(1);
    for (int i = 0; i < 500; i++) {
      ByteBuffer cut = ByteBuffer.wrap(whole, 0, random.nextInt(whole.length));
      assertThrows(IllegalArgumentException.class, () -> CodeObject.read(cut));
      byte[] damaged = whole.clone();
      for (int j = 0; j < 4; j++) damaged[random.nextInt(whole.length)] = (byte) random.nextInt();
      try {
        CodeObject object = CodeObject.read(ByteBuffer.wrap(damaged));
        assertNull(object.lineAt(-1));
      } catch (IllegalArgumentException e) {
        assertFalse(e.getMessage().isEmpty());
      }
    }
  }

  @Test
  void targetIdsAreChecked() {
    assertEquals("gfx803", Target.parse("fiji").toString());
    assertEquals("gfx90a:sramecc-:xnack+", Target.parse("gfx90a:xnack+:sramecc-").toString());
    for (String wrong :
        List.of(
            "", "gfx943", "gfx942:", "gfx942:xnack", "gfx1100:xnack+", "gfx942:xnack+:xnack-")) {
      assertThrows(IllegalArgumentException.class, () -> Target.parse(wrong), wrong);
    }
  }
}
