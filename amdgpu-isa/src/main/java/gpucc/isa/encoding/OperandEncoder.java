package gpucc.isa.encoding;

import gpucc.isa.Feature;
import gpucc.isa.Generation;
import gpucc.isa.InlineConstants;
import gpucc.isa.Operand;
import gpucc.isa.OperandType;
import gpucc.isa.Register;
import gpucc.isa.Target;
import java.util.Arrays;

/** Gives the codes of one instruction's operands, checks them, and keeps its literal. */
final class OperandEncoder {
  private final Target target;
  private long literal;
  private int literalWords;

  OperandEncoder(Target target) {
    this.target = target;
  }

  static void require(boolean condition, String otherwise) {
    if (!condition) throw new IllegalArgumentException(otherwise);
  }

  /** The code of a register of this file and size. */
  int register(Operand operand, Register.File file, int count) {
    if (!(operand instanceof Register register) || register.file() != file) {
      throw new IllegalArgumentException("an operand must be a register of the file " + file);
    }
    int index = register.index();
    if (register.isNull()) {
      require(target.atLeast(Generation.GFX10), "the target has no null register");
      return AluLayout.swapScalarCode(index, target);
    }
    require(register.count() == count, "a register has the wrong size");
    if (file != Register.File.SCALAR) {
      require(index + count <= 256, "a vector register is out of range");
      boolean aligned = count == 1 || index % 2 == 0 || !target.has(Feature.ALIGNED_VGPR_TUPLES);
      require(aligned, "a VGPR tuple must start at an even register");
      return index;
    }
    require(index >= 128 || index % (count > 2 ? 4 : count) == 0, "an SGPR tuple is misaligned");
    return AluLayout.swapScalarCode(index, target);
  }

  int scalar(Operand operand, OperandType type) {
    return register(operand, Register.File.SCALAR, type.registers(target));
  }

  /** The 9-bit code of any source; {@code file} is that of a register that is not scalar. */
  int source(Operand operand, OperandType type, Register.File file) {
    if (operand instanceof Register register) {
      if (register.isScalar()) return scalar(register, type);
      return AluLayout.FIRST_VGPR + register(register, file, type.registers(target));
    }
    if (operand instanceof Operand.Constant(long bits)) return constant(bits, type);
    require(
        operand instanceof Operand.Symbol || operand instanceof Operand.LabelDistance,
        "an operand must be a value");
    return literal(0, 1);
  }

  private int constant(long bits, OperandType type) {
    int code = type == OperandType.IMM32 ? -1 : InlineConstants.code(bits, type);
    if (code >= 0) return code;
    if (InlineConstants.fitsLiteral(bits, type)) {
      return literal(
          type == OperandType.F64 ? bits >>> 32 : InlineConstants.truncate(bits, type), 1);
    }
    if (target.has(Feature.LITERALS_64)) return literal(bits, 2);
    boolean extendsRight = type == OperandType.I64 ? bits == (int) bits : bits >>> 32 == 0;
    require(type != OperandType.F64 && extendsRight, "a 64-bit constant does not fit a literal");
    return literal(bits & 0xffffffffL, 1);
  }

  private int literal(long bits, int words) {
    require(
        literalWords == 0 || (literal == bits && literalWords == words), "two different literals");
    literal = bits;
    literalWords = words;
    return words == 1 ? AluLayout.LITERAL : AluLayout.LITERAL64;
  }

  boolean hasLiteral() {
    return literalWords > 0;
  }

  /** The words, followed by the literal if there is one. */
  int[] finish(int[] words) {
    if (literalWords == 0) return words;
    int[] all = Arrays.copyOf(words, words.length + literalWords);
    for (int i = 0; i < literalWords; i++) all[words.length + i] = (int) (literal >>> (32 * i));
    return all;
  }
}
