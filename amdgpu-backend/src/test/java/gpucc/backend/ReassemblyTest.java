package gpucc.backend;

import static org.junit.jupiter.api.Assertions.assertEquals;

import gpucc.isa.Instruction;
import gpucc.isa.Operand;
import gpucc.isa.Processor;
import gpucc.isa.Target;
import gpucc.isa.encoding.Encoder;
import gpucc.isa.encoding.Printer;
import gpucc.isa.object.CodeObject;
import gpucc.isa.object.CodeObjectWriter;
import gpucc.isa.program.Block;
import gpucc.isa.program.Function;
import gpucc.isa.program.Program;
import gpucc.testing.LlvmAssembler;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Random;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** LLVM's tools build from the backend's assembly the code and descriptors that gpucc encodes. */
class ReassemblyTest {
  private static final int SEEDS = Integer.getInteger("gpucc.seeds", 1);

  @TempDir Path directory;

  @ParameterizedTest
  @EnumSource(Processor.class)
  void randomKernelsGiveTheSameBytes(Processor processor) throws IOException {
    for (int seed = 0; seed < SEEDS; seed++) {
      Random random = new Random(1000L * processor.ordinal() + seed);
      RandomProgram source = new RandomProgram(random, new RandomProgram.Shape(6, 40, 12, 2));
      compare(
          new Gpu(
              source.module,
              Target.of(processor),
              new Backend.Options(3, 32, random.nextBoolean(), false)),
          directory);
    }
  }

  static void compare(Gpu gpu, Path directory) throws IOException {
    Program program = gpu.compiled.program();
    Target target = program.target();
    byte[] linked =
        LlvmAssembler.link(
            LlvmAssembler.command(target.toString(), target.waveSize()), gpu.assembly(), directory);
    CodeObject theirs = CodeObject.read(ByteBuffer.wrap(linked));
    CodeObject ours = CodeObject.read(ByteBuffer.wrap(CodeObjectWriter.write(program)));
    assertEquals(theirs.kernels().getFirst().kernel(), ours.kernels().getFirst().kernel());
    Encoder encoder = new Encoder(target);
    for (Function function : program.functions()) {
      ByteBuffer expected = code(theirs, function.name());
      ByteBuffer actual = code(ours, function.name());
      assertEquals(expected.limit(), actual.limit());
      int at = 0;
      for (Block block : function.blocks()) {
        for (Instruction instruction : block.instructions()) {
          int size = 4 * encoder.encode(instruction).length;
          // The distance to a symbol depends on the linker's layout.
          int fixed =
              instruction.sources().stream().anyMatch(Operand.Symbol.class::isInstance)
                  ? size - 4
                  : size;
          assertEquals(
              expected.slice(at, fixed),
              actual.slice(at, fixed),
              () -> Printer.print(instruction, target));
          at += size;
        }
      }
    }
  }

  private static ByteBuffer code(CodeObject object, String name) {
    CodeObject.Symbol symbol =
        object.symbols().stream()
            .filter(each -> each.name().equals(name))
            .findFirst()
            .orElseThrow();
    CodeObject.Segment text =
        object.segments().stream().filter(CodeObject.Segment::executable).findFirst().orElseThrow();
    return text.bytes().slice((int) (symbol.address() - text.address()), (int) symbol.size());
  }
}
