package gpucc.isa;

import static gpucc.isa.Operand.constant;
import static gpucc.isa.Register.sgpr;

import gpucc.isa.program.Block;
import gpucc.isa.program.Function;
import gpucc.isa.program.Kernel;
import gpucc.isa.program.KernelDescriptor;
import gpucc.isa.program.KernelDescriptor.Input;
import gpucc.isa.program.Program;
import gpucc.isa.program.Variable;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;

/** A program with every kind of symbol, reference and data, and kernels with random descriptors. */
final class SamplePrograms {
  static final String AWKWARD_FORMAT = "0:0:1f,%d: \"a\\b\"; // # \n\t";
  static final SourceLine FIRST_LINE = new SourceLine("dir with space/k.cu", 700, 3);
  static final SourceLine SECOND_LINE = new SourceLine("/abs/helper.h", 12, 200);

  private SamplePrograms() {}

  static Program of(Target target) {
    Random random = new Random(target.processor().ordinal());
    List<Function> functions = new ArrayList<>();
    functions.add(
        new Function(
            "helper with space",
            List.of(new Block(0, List.of(Instruction.of(Opcode.S_SETPC_B64, sgpr(30, 2))))),
            null));
    for (int i = 0; i < 6; i++) {
      functions.add(new Function("kernel" + i, blocks(), kernel(target, random)));
    }
    ByteBuffer bytes = ByteBuffer.wrap(new byte[] {1, 2, 3, -1, 0, 7});
    ByteBuffer none = ByteBuffer.allocate(0);
    List<Variable.Pointer> pointers =
        List.of(
            new Variable.Pointer(16, "table", 4), new Variable.Pointer(8, "helper with space", 0));
    List<Variable> variables =
        List.of(
            new Variable("table", 40, 16, bytes, List.of(), true, true),
            new Variable("pointers", 32, 8, bytes, pointers, true, true),
            new Variable("counter", 6, 2, bytes, List.of(), false, false),
            new Variable("large", 1 << 24, 256, none, List.of(), false, true));
    return new Program(target, functions, variables, List.of(AWKWARD_FORMAT));
  }

  private static List<Block> blocks() {
    List<Instruction> entry =
        List.of(
            Instruction.of(Opcode.S_GETPC_B64, sgpr(0, 2)).at(FIRST_LINE),
            Instruction.of(
                Opcode.S_ADD_U32, sgpr(0), sgpr(0), new Operand.Symbol("table", 4, false)),
            Instruction.of(
                Opcode.S_ADDC_U32, sgpr(1), sgpr(1), new Operand.Symbol("table", 12, true)),
            Instruction.of(Opcode.S_CBRANCH_SCC0, new Operand.Label(2)).at(SECOND_LINE));
    List<Instruction> loop =
        List.of(
            Instruction.of(Opcode.V_MOV_B32, Register.vgpr(0), constant(1234)),
            Instruction.of(
                Opcode.S_ADD_U32, sgpr(0), sgpr(0), new Operand.LabelDistance(2, 7, false)),
            Instruction.of(Opcode.S_CBRANCH_EXECNZ, new Operand.Label(7)));
    return List.of(
        new Block(0, entry),
        new Block(7, loop),
        new Block(2, List.of(Instruction.of(Opcode.S_ENDPGM))));
  }

  private static Kernel kernel(Target target, Random random) {
    Set<Input> inputs = EnumSet.allOf(Input.class);
    inputs.removeIf(_ -> random.nextBoolean());
    if (target.has(Feature.ARCHITECTED_FLAT_SCRATCH)) {
      inputs.removeAll(Set.of(Input.PRIVATE_SEGMENT_BUFFER, Input.FLAT_SCRATCH_INIT));
    }
    KernelDescriptor descriptor =
        new KernelDescriptor(
            random.nextInt(65536),
            4 * random.nextInt(1000),
            272,
            random.nextInt(257),
            target.has(Feature.AGPRS) && random.nextBoolean() ? random.nextInt(257) : 0,
            random.nextInt(target.addressableSgprs() + 1),
            inputs,
            1 + random.nextInt(3),
            KernelDescriptor.userSgprsOf(inputs) + random.nextInt(2),
            target.waveSize(),
            random.nextInt(4),
            random.nextInt(4),
            random.nextBoolean(),
            target.atLeast(Generation.GFX10)
                && target.family() != Family.GFX1250
                && random.nextBoolean(),
            target.has(Feature.NAMED_BARRIERS) ? random.nextInt(17) : 0);
    List<Kernel.Argument> arguments =
        List.of(
            new Kernel.Argument(
                "global_buffer",
                0,
                8,
                Map.of(
                    ".address_space",
                    "global",
                    ".name",
                    "y",
                    ".type_name",
                    "float*",
                    ".is_const",
                    true)),
            new Kernel.Argument("by_value", 8, 4),
            new Kernel.Argument("hidden_block_count_x", 16, 4));
    return new Kernel(
        descriptor,
        arguments,
        8,
        256,
        Map.of(".reqd_workgroup_size", List.of(256, 1, 1), ".language", "OpenCL C"));
  }
}
