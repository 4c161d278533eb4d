package gpucc;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import gpucc.backend.Backend;
import gpucc.ir.Module;
import gpucc.ir.opt.Optimizer;
import gpucc.ir.pass.PassRunner;
import gpucc.ir.text.IrParser;
import gpucc.isa.Family;
import gpucc.isa.Opcode;
import gpucc.isa.Processor;
import gpucc.isa.Target;
import gpucc.isa.encoding.Decoder;
import gpucc.isa.object.AssemblyWriter;
import gpucc.isa.object.CodeObject;
import gpucc.isa.object.CodeObjectWriter;
import gpucc.isa.program.Program;
import gpucc.testing.Comgr;
import gpucc.testing.LlvmAssembler;
import gpucc.testing.Oracle;
import gpucc.testing.Project;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * What gpucc makes of every test program, as LLVM and ROCm see it: llvm-as accepts both modules,
 * llvm-mc builds the same code object from the assembly, and comgr reads the metadata.
 */
class CodeObjectOraclesTest {
  private static final Target GFX942 = Target.of(Processor.GFX942);

  private static Comgr comgr;

  @TempDir Path directory;

  @BeforeAll
  static void buildReader(@TempDir Path shared) throws IOException {
    comgr = new Comgr(shared);
  }

  /** Each program with one other processor, which its name picks. */
  static Stream<Arguments> programs() {
    List<Processor> others =
        Stream.of(Processor.values()).filter(each -> each != Processor.GFX942).toList();
    return Programs.all().stream()
        .map(Programs.directory()::relativize)
        .map(name -> Arguments.of(name, others.get(Programs.diceOf(name).nextInt(others.size()))));
  }

  @ParameterizedTest(name = "{0} gfx942 {1}")
  @MethodSource("programs")
  void outsideToolsAgree(Path name, Processor other) throws IOException {
    Path program = Programs.directory().resolve(name);
    module(program, "--cuda-host-only", GFX942);
    for (Target target : List.of(GFX942, Target.of(other))) {
      // The rest runs in this process, which spares two starts of the compiler.
      Module module =
          IrParser.parse(module(program, "--cuda-device-only", target), name.toString());
      PassRunner runner = new PassRunner(PassRunner.Options.quiet(false));
      Optimizer.run(module, new Optimizer.Options(3, target.waveSize(), false), runner);
      Program code =
          ((Backend.Compiled) Backend.compile(module, target, new Backend.Options(3), runner))
              .program();
      compare(AssemblyWriter.write(code), CodeObjectWriter.write(code), target);
    }
  }

  @Test
  void theCommandLineGivesMatchingOutputs() throws IOException {
    Path program = Programs.directory().resolve("cxx/virtual-functions.cu");
    for (String kind : List.of("-S", "-c")) {
      Project.gpucc(
              "--offload-arch=gfx942",
              "--cuda-device-only",
              "-lineinfo",
              kind,
              program,
              "-o",
              directory.resolve("out" + kind))
          .output();
    }
    compare(
        Files.readString(directory.resolve("out-S"), ISO_8859_1),
        Files.readAllBytes(directory.resolve("out-c")),
        GFX942);
  }

  /** One side's module, once llvm-as has accepted it. */
  private String module(Path program, String side, Target target) throws IOException {
    Path text = directory.resolve("module.ll");
    Project.gpucc(
            "-O3",
            "--offload-arch=" + target,
            Programs.flagOf(program),
            side,
            "-S",
            "-emit-llvm",
            program,
            "-o",
            text)
        .output();
    Oracle.tool("llvm-as-22", text, "--disable-output").output();
    return Files.readString(text, ISO_8859_1);
  }

  private void compare(String assembly, byte[] file, Target target) throws IOException {
    CodeObject ours = CodeObject.read(ByteBuffer.wrap(file));
    byte[] linked =
        LlvmAssembler.link(
            LlvmAssembler.command(target.toString(), target.waveSize()), assembly, directory);
    CodeObject theirs = CodeObject.read(ByteBuffer.wrap(linked));
    assertEquals(
        theirs.kernels().stream().map(CodeObject.Entry::kernel).toList(),
        ours.kernels().stream().map(CodeObject.Entry::kernel).toList());
    assertEquals(theirs.printfFormats(), ours.printfFormats());
    assertEquals(contents(theirs), contents(ours));
    assertTrue(ours.kernels().size() > 0);
    // ROCm 6 does not know the newest processors.
    if (List.of(Family.GFX950, Family.GFX1250).contains(target.family())
        || target.processor() == Processor.GFX1153) return;
    List<String> expected = new ArrayList<>(List.of("amdgcn-amd-amdhsa--" + target));
    for (CodeObject.Entry entry : ours.kernels()) {
      expected.add(
          entry.name()
              + " "
              + entry.kernel().descriptor().kernargBytes()
              + " "
              + entry.descriptorAddress());
    }
    assertEquals(expected, comgr.read(Files.write(directory.resolve("ours.co"), file)));
  }

  /** The bytes of each symbol. Layouts differ, so an address is replaced by what it points at. */
  private static Map<String, String> contents(CodeObject object) {
    Map<String, String> contents = new TreeMap<>();
    Decoder decoder = new Decoder(object.target());
    for (CodeObject.Symbol symbol : object.symbols()) {
      if (symbol.size() == 0) continue;
      ByteBuffer bytes = bytes(object, symbol);
      StringBuilder references = new StringBuilder();
      if (symbol.function()) resolveDistances(object, symbol, bytes, decoder, references);
      if (symbol.name().endsWith(".kd")) {
        references.append(place(object, symbol.address() + bytes.getLong(16)));
        bytes.putLong(16, 0);
      }
      Map<Long, String> pointers = new TreeMap<>();
      for (CodeObject.Relocation relocation : object.relocations()) {
        long offset = relocation.address() - symbol.address();
        if (offset >= 0 && offset < symbol.size()) {
          pointers.put(offset, place(object, relocation.destination()));
        }
      }
      contents.put(symbol.name(), HexFormat.of().formatHex(bytes.array()) + references + pointers);
    }
    return contents;
  }

  private static ByteBuffer bytes(CodeObject object, CodeObject.Symbol symbol) {
    byte[] bytes = new byte[(int) symbol.size()];
    for (CodeObject.Segment segment : object.segments()) {
      long offset = symbol.address() - segment.address();
      if (offset >= 0 && offset < segment.bytes().limit()) segment.bytes().get((int) offset, bytes);
    }
    return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }

  /** Finds the two additions after each {@code s_getpc_b64}, and clears their literals. */
  private static void resolveDistances(
      CodeObject object,
      CodeObject.Symbol function,
      ByteBuffer code,
      Decoder decoder,
      StringBuilder references) {
    int base = -1;
    long low = 0;
    for (int at = 0; at < code.limit(); ) {
      Decoder.Decoded decoded = decoder.decode(code, at);
      Opcode opcode = decoded.instruction().opcode();
      at += decoded.size();
      if (opcode == Opcode.S_GETPC_B64) base = at;
      if (base < 0 || (opcode != Opcode.S_ADD_U32 && opcode != Opcode.S_ADDC_U32)) continue;
      long word = code.getInt(at - 4);
      code.putInt(at - 4, 0);
      if (opcode == Opcode.S_ADD_U32) {
        low = word & 0xffffffffL;
      } else {
        references.append(place(object, function.address() + base + (word << 32 | low)));
        base = -1;
      }
    }
  }

  private static String place(CodeObject object, long address) {
    for (CodeObject.Symbol symbol : object.symbols()) {
      long offset = address - symbol.address();
      if (offset >= 0 && offset < symbol.size()) return " " + symbol.name() + "+" + offset;
    }
    return " outside";
  }
}
