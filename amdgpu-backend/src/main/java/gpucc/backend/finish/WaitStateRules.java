package gpucc.backend.finish;

import gpucc.isa.Family;
import gpucc.isa.Format;
import gpucc.isa.Instruction;
import gpucc.isa.Opcode;
import gpucc.isa.Operand;
import gpucc.isa.Register;
import gpucc.isa.Sdwa;
import org.jspecify.annotations.Nullable;

/**
 * How many instructions must lie between two others on gfx8 and gfx9: the tables of "Manually
 * Inserted Wait States" in the Vega and CDNA manuals, and LLVM's GCNHazardRecognizer.
 */
final class WaitStateRules {
  private static final int MOST = 5;

  private final Family family;
  private final boolean cdna3;
  private final @Nullable MatrixWaitStates matrices;

  WaitStateRules(Code code) {
    this.family = code.target.family();
    this.cdna3 = family.within(Family.GFX942, Family.GFX950);
    this.matrices = code.hasMatrices ? new MatrixWaitStates(family) : null;
  }

  /** No two instructions of the function need more. */
  int most() {
    return matrices == null ? MOST : MatrixWaitStates.MOST;
  }

  /** How many more the second needs than the so many that it has. */
  int missing(Step first, Step second, int distance) {
    if (matrices != null && first.format.isMatrix()) {
      return matrices.after(first, second) - distance;
    }
    return distance < MOST ? between(first, second) - distance : 0;
  }

  private int between(Step first, Step second) {
    if (second.instruction.modifiers().dpp() != null && first.feeds(second, false)) {
      return Math.max(2, first.format.isValu() ? afterValu(first, second) : 0);
    }
    if (first.format.isValu()) return afterValu(first, second);
    if (first.format.isVectorMemory()) {
      return second.format.isValu() && overwritesWideData(first, second) ? (cdna3 ? 2 : 1) : 0;
    }
    if (setsHardwareRegister(first.opcode)) {
      return setsHardwareRegister(second.opcode) || second.opcode == Opcode.S_GETREG_B32 ? 2 : 0;
    }
    return first.format.isSalu() && readsM0Early(second.opcode) && first.writes(Register.M0)
        ? 1
        : 0;
  }

  private int afterValu(Step first, Step second) {
    int states = 0;
    if (first.feeds(second, true)) states = afterScalarResult(first, second);
    if (first.writes(Register.EXEC)) {
      if (second.instruction.modifiers().dpp() != null || second.format.isVectorMemory()) return 5;
      boolean inMatrixCore =
          second.format.isMatrix()
              || (family == Family.GFX908 && second.opcode == Opcode.V_ACCVGPR_WRITE_B32);
      if (inMatrixCore || (cdna3 && (accessesLane(second.opcode) || swapsLanes(second.opcode)))) {
        states = Math.max(states, 4);
      }
    }
    if (second.isCall() || second.isReturn()) {
      // The other function may use an SGPR in any way; the jump itself is one of the five.
      for (Register register : first.writes) {
        if (register.isScalar()) return 4;
      }
      // Likewise a VGPR, which DPP and MFMA need two wait states early.
      return isDot(first.opcode) ? 2 : 1;
    }
    if (family == Family.GFX908 && second.format.isMemory() && movesAccumulator(first.opcode)) {
      states = Math.max(states, 1); // It cancels the wait after an earlier write of a source.
    }
    if (isDot(first.opcode) && family.within(Family.GFX90A, Family.GFX950)) {
      states = Math.max(states, afterDot(first, second));
    }
    if (first.feeds(second, false)) states = Math.max(states, afterVectorResult(first, second));
    if (cdna3 && second.format.isValu() && movesResult(first.instruction)) {
      if (first.feeds(second, false) || first.sharesResultWith(second)) {
        states = Math.max(states, 1);
      }
    }
    return states;
  }

  private int afterScalarResult(Step first, Step second) {
    if (second.format.isVectorMemory()) return 5;
    Opcode opcode = second.opcode;
    boolean selectsLane = opcode == Opcode.V_READLANE_B32 || opcode == Opcode.V_WRITELANE_B32;
    if (selectsLane && first.writes(second.instruction.source(1))) return 4;
    if ((opcode == Opcode.V_DIV_FMAS_F32 || opcode == Opcode.V_DIV_FMAS_F64)
        && first.writes(Register.VCC)) {
      return 4;
    }
    return cdna3 && second.format.isValu() ? 2 : 0;
  }

  private int afterVectorResult(Step first, Step second) {
    if (family == Family.GFX908) {
      if (first.opcode == Opcode.V_ACCVGPR_WRITE_B32) return 3;
      boolean stored = first.opcode == Opcode.V_ACCVGPR_READ_B32 && second.format.isMemory();
      return stored || second.format.isMatrix() || second.opcode == Opcode.V_ACCVGPR_WRITE_B32
          ? 2
          : 0;
    }
    if (second.format.isMatrix()) return 2;
    if (!cdna3 || !second.format.isValu()) return 0;
    if (swapsLanes(second.opcode)) return 2;
    boolean readsLane = accessesLane(second.opcode) && second.opcode != Opcode.V_WRITELANE_B32;
    return readsLane || (first.isTranscendental() && !second.isTranscendental()) ? 1 : 0;
  }

  /** A dot product's result is forwarded only as the addend of the same instruction. */
  private static int afterDot(Step dot, Step second) {
    if (dot.opcode == second.opcode) {
      return dot.writes(second.instruction.source(0)) || dot.writes(second.instruction.source(1))
          ? 3
          : 0;
    }
    return dot.feeds(second, false) || dot.sharesResultWith(second) ? 3 : 0;
  }

  /** A store reads data of more than 64 bits late. */
  private static boolean overwritesWideData(Step store, Step second) {
    if (store.instruction.sources().size() < (store.format == Format.MUBUF ? 4 : 3)) return false;
    Operand data = store.instruction.sources().getLast();
    return data instanceof Register register && register.count() > 2 && second.writes(register);
  }

  /** Whether the result goes to only a part of its register, other than by default. */
  private static boolean movesResult(Instruction instruction) {
    Sdwa sdwa = instruction.modifiers().sdwa();
    if (sdwa != null) {
      return instruction.opcode().format() != Format.VOPC && sdwa.result() != Sdwa.Select.DWORD;
    }
    return (instruction.modifiers().opSel() & 8) != 0
        || instruction.opcode() == Opcode.V_FMA_MIXLO_F16
        || instruction.opcode() == Opcode.V_FMA_MIXHI_F16;
  }

  private static boolean movesAccumulator(Opcode opcode) {
    return opcode == Opcode.V_ACCVGPR_READ_B32 || opcode == Opcode.V_ACCVGPR_WRITE_B32;
  }

  private static boolean accessesLane(Opcode opcode) {
    return opcode == Opcode.V_READLANE_B32
        || opcode == Opcode.V_READFIRSTLANE_B32
        || opcode == Opcode.V_WRITELANE_B32;
  }

  private static boolean swapsLanes(Opcode opcode) {
    return opcode == Opcode.V_PERMLANE16_SWAP_B32 || opcode == Opcode.V_PERMLANE32_SWAP_B32;
  }

  private static boolean setsHardwareRegister(Opcode opcode) {
    return opcode == Opcode.S_SETREG_B32 || opcode == Opcode.S_SETREG_IMM32_B32;
  }

  private static boolean readsM0Early(Opcode opcode) {
    return switch (opcode) {
      case S_SENDMSG, S_MOVRELS_B32, S_MOVRELS_B64, S_MOVRELD_B32, S_MOVRELD_B64 -> true;
      default -> false;
    };
  }

  private static boolean isDot(Opcode opcode) {
    return switch (opcode) {
      case V_DOT2_F32_F16, V_DOT2_F32_BF16, V_DOT2_I32_I16, V_DOT2_U32_U16, V_DOT2C_F32_F16 -> true;
      case V_DOT8_I32_I4, V_DOT8_U32_U4, V_DOT2C_F32_BF16, V_DOT2C_I32_I16, V_DOT8C_I32_I4 -> true;
      case V_DOT4_I32_I8, V_DOT4_U32_U8, V_DOT4C_I32_I8 -> true;
      default -> false;
    };
  }
}
