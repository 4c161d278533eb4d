package gpucc.isa.encoding;

import static gpucc.isa.encoding.OperandEncoder.require;

import gpucc.isa.Broadcast;
import gpucc.isa.Feature;
import gpucc.isa.Format;
import gpucc.isa.Instruction;
import gpucc.isa.Modifiers;
import gpucc.isa.Opcode;
import gpucc.isa.Operand;
import gpucc.isa.OperandType;
import gpucc.isa.Register;
import gpucc.isa.Target;
import java.util.ArrayList;
import java.util.List;

/** Encodes and decodes matrix instructions. An MFMA gives VOP3P's modifier bits other meanings. */
final class MatrixCoding {
  private static final Field CBSZ = new Field(8, 3);
  private static final Field ABID = new Field(11, 4);
  private static final Field BLGP = new Field(61, 3);
  private static final Field RESULT_IN_AGPRS = Field.bit(15);
  private static final List<Field> FACTOR_IN_AGPRS = List.of(Field.bit(59), Field.bit(60));

  /** A WMMA has all three bits of {@code op_sel_hi} set. */
  private static final Field OP_SEL = new Field(11, 3);

  private static final Field LAST_OP_SEL_HIGH = Field.bit(14);

  /** A result of more registers is written in parts, while C is still being read. */
  private static final int WRITTEN_AT_ONCE = 4;

  private MatrixCoding() {}

  static int[] encode(Instruction instruction, Target target, OperandEncoder operands) {
    Opcode opcode = instruction.opcode();
    Modifiers modifiers = instruction.modifiers();
    boolean mfma = opcode.format() == Format.MFMA;
    int[] words = {AluLayout.prefix(Format.VOP3P, target), 0};
    AluLayout.opcode(Format.VOP3P).put(words, opcode.number(target.family()));
    boolean agprs = mfma && (isAgpr(instruction.result(0)) || !target.has(Feature.UNIFIED_AGPRS));
    int size = opcode.results().getFirst().registers(target);
    AluLayout.WIDE_RESULT.put(words, operands.register(instruction.result(0), file(agprs), size));
    for (int i = 0; i < 3; i++) {
      Operand source = instruction.source(i);
      OperandType type = opcode.sources().get(i);
      boolean isAddend = i == 2 && !opcode.signature().accumulates();
      boolean inAgprs = i < 2 ? mfma && isAgpr(source) : isAddend && agprs;
      int code =
          isAddend && source instanceof Operand.Constant && target.has(Feature.CONSTANT_ADDENDS)
              ? operands.source(source, type, Register.File.VECTOR)
              : AluLayout.FIRST_VGPR
                  + operands.register(source, file(inAgprs), type.registers(target));
      AluLayout.WIDE_SOURCES.get(i).put(words, code);
      if (i < 2) FACTOR_IN_AGPRS.get(i).put(words, inAgprs || !mfma);
    }
    require(!operands.hasLiteral(), "this form takes no literal");
    require(modifiers.dpp() == null && modifiers.sdwa() == null, "it has no DPP or SDWA form");
    if (instruction.addend() instanceof Register addend && size > WRITTEN_AT_ONCE) {
      Register result = (Register) instruction.result(0);
      require(addend.equals(result) || !addend.overlaps(result), "C and D overlap in part");
    }
    if (mfma) {
      CBSZ.put(words, modifiers.broadcast().cbsz());
      ABID.put(words, modifiers.broadcast().abid());
      BLGP.put(words, modifiers.broadcast().blgp());
      RESULT_IN_AGPRS.put(words, agprs && target.has(Feature.UNIFIED_AGPRS));
    } else {
      AluLayout.WIDE_NEG.put(words, modifiers.neg());
      AluLayout.WIDE_ABS.put(words, modifiers.negHigh());
      AluLayout.WIDE_CLAMP.put(words, modifiers.clamp());
      OP_SEL.put(words, modifiers.opSel());
      LAST_OP_SEL_HIGH.put(words, true);
    }
    return words;
  }

  static Instruction decode(Opcode opcode, int[] words, Target target, OperandDecoder operands) {
    operands.literalFollows(2);
    boolean mfma = opcode.format() == Format.MFMA;
    boolean agprs = mfma && (RESULT_IN_AGPRS.isSet(words) || !target.has(Feature.UNIFIED_AGPRS));
    List<Operand> sources = new ArrayList<>();
    for (int i = 0; i < 3; i++) {
      Operand source =
          operands.source(AluLayout.WIDE_SOURCES.get(i).get(words), opcode.sources().get(i));
      boolean inAgprs =
          i < 2
              ? mfma && FACTOR_IN_AGPRS.get(i).isSet(words)
              : agprs && !opcode.signature().accumulates();
      sources.add(
          inAgprs && source instanceof Register register && !register.isScalar()
              ? Register.agpr(register.index(), register.count())
              : source);
    }
    int size = opcode.results().getFirst().registers(target);
    Modifiers modifiers =
        mfma
            ? Modifiers.NONE.withBroadcast(
                new Broadcast(CBSZ.get(words), ABID.get(words), BLGP.get(words)))
            : Modifiers.NONE
                .withNeg(AluLayout.WIDE_NEG.get(words))
                .withNegHigh(AluLayout.WIDE_ABS.get(words))
                .withClamp(AluLayout.WIDE_CLAMP.isSet(words))
                .withOpSel(OP_SEL.get(words));
    Register result = new Register(file(agprs), AluLayout.WIDE_RESULT.get(words), size);
    return new Instruction(opcode, List.of(result), List.copyOf(sources), modifiers);
  }

  private static boolean isAgpr(Operand operand) {
    return operand instanceof Register register && register.file() == Register.File.ACCUMULATOR;
  }

  private static Register.File file(boolean agprs) {
    return agprs ? Register.File.ACCUMULATOR : Register.File.VECTOR;
  }
}
