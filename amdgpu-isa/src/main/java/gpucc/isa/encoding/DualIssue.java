package gpucc.isa.encoding;

import gpucc.isa.Family;
import gpucc.isa.Feature;
import gpucc.isa.InlineConstants;
import gpucc.isa.Instruction;
import gpucc.isa.Modifiers;
import gpucc.isa.Opcode;
import gpucc.isa.Operand;
import gpucc.isa.OperandType;
import gpucc.isa.Register;
import gpucc.isa.Target;
import java.util.ArrayList;
import java.util.List;

/** The rules of VOPD, in which two operations of a wave32 share one instruction. */
public final class DualIssue {
  private static final int FIRST_Y_ONLY = 16;
  private static final int PARITY = 1;
  private static final int BANK = 3;

  private DualIssue() {}

  /** The opcode's number in a VOPD pair, or -1. Numbers from 16 are only for the Y half. */
  public static int number(Opcode opcode, Target target) {
    if (!target.has(Feature.DUAL_ISSUE)) return -1;
    return switch (opcode) {
      case V_FMAC_F32 -> 0;
      case V_FMAAK_F32 -> 1;
      case V_FMAMK_F32 -> 2;
      case V_MUL_F32 -> 3;
      case V_ADD_F32 -> 4;
      case V_SUB_F32 -> 5;
      case V_SUBREV_F32 -> 6;
      case V_MUL_LEGACY_F32 -> 7;
      case V_MOV_B32 -> 8;
      case V_CNDMASK_B32 -> 9;
      case V_MAX_F32 -> 10;
      case V_MIN_F32 -> 11;
      case V_DOT2C_F32_F16 -> target.family() == Family.GFX1250 ? -1 : 12;
      case V_ADD_U32 -> 16;
      case V_LSHLREV_B32 -> 17;
      case V_AND_B32 -> target.family() == Family.GFX1250 ? -1 : 18;
      default -> -1;
    };
  }

  public static boolean isSecondOnly(Opcode opcode, Target target) {
    return number(opcode, target) >= FIRST_Y_ONLY;
  }

  /** Whether the encoding and the register banks allow this pair. Dependences are not checked. */
  public static boolean canPair(Instruction x, Instruction y, Target target) {
    if (!isCandidate(x, target) || !isCandidate(y, target) || isSecondOnly(x.opcode(), target)) {
      return false;
    }
    if (((((Register) x.result(0)).index() ^ ((Register) y.result(0)).index()) & 1) == 0) {
      return false;
    }
    if (shareBank(x, y, BANK)) return false;
    List<Operand> scalars = new ArrayList<>();
    List<Operand> literals = new ArrayList<>();
    for (Instruction half : List.of(x, y)) {
      for (int i = 0; i < half.sources().size(); i++) {
        Operand source = half.source(i);
        OperandType type = half.opcode().sources().get(i);
        if (source instanceof Operand.Constant(long bits)) {
          Operand word = Operand.constant(InlineConstants.truncate(bits, OperandType.B32));
          if ((type == OperandType.IMM32 || !InlineConstants.isInline(bits, type))
              && !literals.contains(word)) {
            literals.add(word);
          }
        } else if (!(source instanceof Register register)) {
          return false;
        } else if (register.isScalar() && !scalars.contains(source)) {
          scalars.add(source);
        }
      }
    }
    return literals.size() <= 1 && literals.size() + scalars.size() <= 2;
  }

  /** Whether a legal pair also keeps {@link Feature#DUAL_SOURCES_NEED_PARITY}. */
  public static boolean keepsInterlocks(Instruction x, Instruction y, Target target) {
    return !target.has(Feature.DUAL_SOURCES_NEED_PARITY) || !shareBank(x, y, PARITY);
  }

  /** Whether the halves read VGPRs that agree in these bits through one port. */
  private static boolean shareBank(Instruction x, Instruction y, int bankBits) {
    for (int port = 0; port < 3; port++) {
      int first = vgprAt(port, x);
      int second = vgprAt(port, y);
      int bits = port == 2 ? PARITY : bankBits;
      if (first >= 0 && second >= 0 && ((first ^ second) & bits) == 0) return true;
    }
    return false;
  }

  /** Whether the instruction could be half of some pair. */
  public static boolean isCandidate(Instruction instruction, Target target) {
    return target.waveSize() == 32
        && number(instruction.opcode(), target) >= 0
        && instruction.modifiers().equals(Modifiers.NONE)
        && VectorForms.isShort(instruction, target);
  }

  /** The VGPR that is read through one of the three source ports, or -1. */
  private static int vgprAt(int port, Instruction instruction) {
    List<Operand> sources = instruction.sources();
    Operand operand = port < sources.size() ? sources.get(port) : Operand.OFF;
    if (port == 2 && instruction.opcode().signature().accumulates()) {
      operand = instruction.result(0);
    }
    return operand instanceof Register register && !register.isScalar() ? register.index() : -1;
  }
}
