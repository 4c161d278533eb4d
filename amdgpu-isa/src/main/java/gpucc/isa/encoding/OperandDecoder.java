package gpucc.isa.encoding;

import gpucc.isa.Feature;
import gpucc.isa.InlineConstants;
import gpucc.isa.Operand;
import gpucc.isa.OperandType;
import gpucc.isa.Register;
import gpucc.isa.Target;

/** Reads the operand codes of one instruction, and so finds its size. */
final class OperandDecoder {
  private final Target target;
  private final int[] words;
  private int literalIndex;
  private int literalWords;

  OperandDecoder(Target target, int[] words) {
    this.target = target;
    this.words = words;
  }

  /** Says how many words the instruction has without a literal. */
  void literalFollows(int count) {
    literalIndex = count;
  }

  int size() {
    return 4 * (literalIndex + literalWords);
  }

  Operand source(int code, OperandType type) {
    int count = type.registers(target);
    if (code >= AluLayout.FIRST_VGPR) return Register.vgpr(code - AluLayout.FIRST_VGPR, count);
    if (InlineConstants.isCode(code)) return Operand.constant(InlineConstants.value(code, type));
    if (code == AluLayout.LITERAL) {
      literalWords = 1;
      long word = words[literalIndex];
      if (type == OperandType.F64) return Operand.constant(word << 32);
      return Operand.constant(
          type == OperandType.I64 ? word : InlineConstants.truncate(word & 0xffffffffL, type));
    }
    if (code == AluLayout.LITERAL64 && target.has(Feature.LITERALS_64)) {
      literalWords = 2;
      return Operand.constant(
          (words[literalIndex] & 0xffffffffL) | (long) words[literalIndex + 1] << 32);
    }
    boolean readOnly =
        code == 230 || code == 231 || (code >= 235 && code <= 238) || (code >= 251 && code <= 253);
    if (code >= 128 && !readOnly) throw new Decoder.UnknownInstructionException(words[0]);
    return Register.sgpr(AluLayout.swapScalarCode(code, target), count);
  }
}
