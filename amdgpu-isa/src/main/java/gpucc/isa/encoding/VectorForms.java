package gpucc.isa.encoding;

import gpucc.isa.Feature;
import gpucc.isa.Format;
import gpucc.isa.Generation;
import gpucc.isa.Instruction;
import gpucc.isa.Modifiers;
import gpucc.isa.Opcode;
import gpucc.isa.Operand;
import gpucc.isa.OperandType;
import gpucc.isa.Register;
import gpucc.isa.Target;
import java.util.List;

/** Which encodings a VALU instruction has, and which register files its operands are in. */
public final class VectorForms {
  private VectorForms() {}

  /** Whether the instruction takes the 32-bit form (with or without an SDWA or DPP word). */
  public static boolean isShort(Instruction instruction, Target target) {
    Opcode opcode = instruction.opcode();
    Modifiers modifiers = instruction.modifiers();
    if (!hasShortForm(opcode, target)) return false;
    if (modifiers.sdwa() != null || !hasWideForm(opcode)) return true;
    if (modifiers.wide() || modifiers.clamp() || modifiers.outputScale() != 0) return false;
    boolean holdsSigns = modifiers.dpp() != null && !modifiers.dpp().eightLanes();
    if (!holdsSigns && (modifiers.neg() | modifiers.abs()) != 0) return false;
    int halves = 0;
    for (int i = 0; i < instruction.sources().size(); i++) {
      Operand source = instruction.source(i);
      OperandType type = opcode.sources().get(i);
      if (type == OperandType.MASK ? !isVcc(source) : i == 1 && !isVgpr(source)) return false;
      if (namesHalf(type, source, target)) {
        if (((Register) source).index() >= AluLayout.HIGH_HALF) return false;
        halves |= 1 << i;
      }
    }
    for (int i = 0; i < instruction.results().size(); i++) {
      Operand result = instruction.result(i);
      OperandType type = opcode.results().get(i);
      if (type == OperandType.MASK && !isVcc(result) && !writesOnlyExec(opcode, target)) {
        return false;
      }
      if (namesHalf(type, result, target)) {
        if (((Register) result).index() >= AluLayout.HIGH_HALF) return false;
        halves |= 1 << AluLayout.RESULT_HALF;
      }
    }
    return (modifiers.opSel() & ~(spellsHalves(target) ? halves : 0)) == 0;
  }

  public static boolean hasShortForm(Opcode opcode, Target target) {
    Format format = opcode.format(target.family());
    return format != Format.VOP3 && format != Format.VOP3P && !format.isMatrix();
  }

  public static boolean hasWideForm(Opcode opcode) {
    return switch (opcode) {
      case V_READFIRSTLANE_B32, V_SWAP_B32, V_ACCVGPR_MOV_B32, V_PERMLANE64_B32, V_NOP -> false;
      case V_DOT2C_F32_F16, V_DOT2C_F32_BF16 -> false;
      case V_DOT2C_I32_I16, V_DOT4C_I32_I8, V_DOT8C_I32_I4 -> false;
      default -> !opcode.sources().contains(OperandType.IMM32);
    };
  }

  /** Whether it is safe only with VGPRs as the sources that are registers. */
  public static boolean takesOnlyVgprs(Opcode opcode) {
    return switch (opcode) {
      case V_CVT_PK_FP8_F32, V_CVT_PK_BF8_F32, V_CVT_SR_FP8_F32, V_CVT_SR_BF8_F32 -> true;
      default -> !hasWideForm(opcode);
    };
  }

  /** The file of a VALU instruction's first result. */
  public static Register.File resultFile(Opcode opcode) {
    return switch (opcode) {
      case V_READFIRSTLANE_B32, V_READLANE_B32 -> Register.File.SCALAR;
      case V_S_EXP_F32, V_S_LOG_F32, V_S_RCP_F32, V_S_RSQ_F32, V_S_SQRT_F32 -> Register.File.SCALAR;
      case V_S_EXP_F16, V_S_LOG_F16, V_S_RCP_F16, V_S_RSQ_F16, V_S_SQRT_F16 -> Register.File.SCALAR;
      case V_ACCVGPR_WRITE_B32, V_ACCVGPR_MOV_B32 -> Register.File.ACCUMULATOR;
      default -> opcode.format() == Format.VOPC ? Register.File.SCALAR : Register.File.VECTOR;
    };
  }

  /** The file of a VALU instruction's sources that are not scalar. */
  public static Register.File sourceFile(Opcode opcode) {
    boolean accumulator = opcode == Opcode.V_ACCVGPR_READ_B32 || opcode == Opcode.V_ACCVGPR_MOV_B32;
    return accumulator ? Register.File.ACCUMULATOR : Register.File.VECTOR;
  }

  /** Whether this is a {@code v_cmpx} that has no other result than {@code exec}. */
  static boolean writesOnlyExec(Opcode opcode, Target target) {
    return opcode.signature().writesExec() && target.atLeast(Generation.GFX10);
  }

  /** Whether LLVM's assembler writes {@code v0.l} and {@code v0.h}; elsewhere it needs op_sel. */
  static boolean spellsHalves(Target target) {
    return target.generation() == Generation.GFX11;
  }

  /** Whether the operand is one half of a VGPR, which the short form picks by the number. */
  static boolean namesHalf(OperandType type, Operand operand, Target target) {
    return type.isHalf() && target.has(Feature.TRUE16) && isVgpr(operand);
  }

  /** The source that the short form's VGPR field holds, or -1. */
  static int secondSource(Opcode opcode) {
    List<OperandType> types = opcode.sources();
    if (types.size() < 2) return -1;
    return types.get(1) == OperandType.IMM32 ? 2 : 1;
  }

  static boolean isVgpr(Operand operand) {
    return operand instanceof Register register && !register.isScalar();
  }

  static boolean isVcc(Operand operand) {
    return operand instanceof Register register
        && register.isScalar()
        && register.index() == Register.VCC.index();
  }
}
