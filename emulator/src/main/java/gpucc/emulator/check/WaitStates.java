package gpucc.emulator.check;

import static gpucc.emulator.decode.Category.SALU;
import static gpucc.emulator.decode.Category.SMEM;
import static gpucc.emulator.decode.Category.VALU;
import static gpucc.emulator.decode.Category.VMEM;

import gpucc.emulator.decode.Located;
import gpucc.emulator.decode.RegisterSet;
import gpucc.isa.Family;
import gpucc.isa.Format;
import gpucc.isa.Instruction;
import gpucc.isa.Opcode;
import gpucc.isa.Operand;
import gpucc.isa.Register;
import gpucc.isa.Sdwa;
import gpucc.isa.Target;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The hazards of gfx8 and gfx9: pairs of instructions that need some wait states between them,
 * after the manuals' tables of manually inserted wait states. The window has one entry for each
 * wait state, so a nop fills all that it lasts.
 */
final class WaitStates extends WindowTracker {
  private static final int LONGEST = 5;
  private static final RegisterSet EXEC = RegisterSet.of(Register.EXEC);
  private static final RegisterSet VCC = RegisterSet.of(Register.VCC);
  private static final RegisterSet M0 = RegisterSet.of(Register.M0);

  /** One rule's demand on one pair. */
  private record Need(int waitStates, String rule) {}

  private static final Need BEFORE_DPP = new Need(2, "a write of a VGPR, then DPP that reads it,");

  private final boolean cdna3;

  WaitStates(Target target) {
    super(target);
    this.cdna3 = target.family().within(Family.GFX942, Family.GFX950);
  }

  @Override
  WindowTracker fresh() {
    return new WaitStates(target);
  }

  @Override
  public void issue(Located next) {
    for (int between = 0; between < recent.size(); between++) {
      Need need = need(recent.get(between), next);
      if (need != null && between < need.waitStates) {
        throw violation(need.rule, need.waitStates, between, recent.get(between));
      }
    }
    if (target.xnack().mayBeOn() && (next.is(VMEM) || next.is(SMEM))) checkReplay(recent, next);
    for (int i = duration(next); i > 0; i--) recent.addFirst(next);
    while (recent.size() > LONGEST) recent.removeLast();
  }

  /** The wait states that an instruction fills. */
  static int duration(Located located) {
    return located.opcode == Opcode.S_NOP ? (located.instruction.immediate() & 15) + 1 : 1;
  }

  static OrderViolation violation(String rule, int needed, int between, Located first) {
    String states = needed + (needed == 1 ? " wait state" : " wait states");
    return new OrderViolation(
        "hazard: " + rule + " needs " + states + " in between, and has " + between, first);
  }

  /** The rules are in order of the wait states that they need, most first. */
  private @Nullable Need need(Located first, Located second) {
    if (first.isMatrix()) return null;
    if (first.is(VALU)) {
      Need need = afterScalarResult(first, second);
      return need != null ? need : afterVectorResult(first, second);
    }
    if (first.is(SALU)) return afterScalarInstruction(first, second);
    if (!second.is(VALU)) return null;
    if (second.instruction.modifiers().dpp() != null && first.writes.sharesVector(second.reads)) {
      return BEFORE_DPP;
    }
    if (storesWideData(first) && names(first.instruction.sources().getLast(), second.writes)) {
      // An offset in an SGPR delays what follows a buffer store by one state.
      boolean delayed =
          first.opcode.format() == Format.MUBUF && first.instruction.source(2) instanceof Register;
      return new Need(
          (cdna3 ? 2 : 1) - (delayed ? 1 : 0),
          "a store of over 64 bits, then a write of its data,");
    }
    return null;
  }

  private @Nullable Need afterScalarResult(Located first, Located second) {
    RegisterSet written = first.writes;
    if (second.is(VMEM) && written.sharesScalar(second.reads)) {
      return new Need(5, "a VALU write of an SGPR, then a vector memory read of it,");
    }
    if (!second.is(VALU)) return null;
    Instruction user = second.instruction;
    if (user.modifiers().dpp() != null && written.sharesScalar(EXEC)) {
      return new Need(5, "a VALU write of exec, then DPP,");
    }
    if ((written.sharesScalar(VCC) && user.sources().contains(Register.VCCZ))
        || (written.sharesScalar(EXEC) && user.sources().contains(Register.EXECZ))) {
      return new Need(5, "a VALU write of vcc or exec, then a VALU read of vccz or execz,");
    }
    boolean selectsLane =
        second.opcode == Opcode.V_READLANE_B32 || second.opcode == Opcode.V_WRITELANE_B32;
    if (selectsLane && names(user.source(1), written)) {
      return new Need(4, "a VALU write of an SGPR, then its use as a lane select,");
    }
    if (second.opcode.name().startsWith("V_DIV_FMAS") && written.sharesScalar(VCC)) {
      return new Need(4, "a VALU write of vcc, then v_div_fmas,");
    }
    if (second.isMatrix() && written.sharesScalar(EXEC)) {
      return new Need(4, "a VALU write of exec, then an MFMA,");
    }
    if (!cdna3) return null;
    if ((selectsLane || second.opcode == Opcode.V_READFIRSTLANE_B32)
        && written.sharesScalar(EXEC)) {
      return new Need(4, "a VALU write of exec, then a lane access,");
    }
    return written.sharesScalar(second.reads)
        ? new Need(2, "a VALU write of an SGPR, then a VALU read of it,")
        : null;
  }

  private @Nullable Need afterVectorResult(Located first, Located second) {
    if (!first.writes.sharesVector(second.reads)) return null;
    if (!second.is(VALU)) {
      boolean isLate =
          target.family() == Family.GFX908 && first.opcode == Opcode.V_ACCVGPR_READ_B32;
      return isLate
          ? new Need(2, "v_accvgpr_read, then a memory instruction that reads its result,")
          : null;
    }
    if (second.instruction.modifiers().dpp() != null) {
      return BEFORE_DPP;
    }
    if (target.family() == Family.GFX908 && first.opcode == Opcode.V_ACCVGPR_WRITE_B32) {
      boolean asAddend = second.isMatrix() && names(second.instruction.addend(), first.writes);
      return new Need(asAddend ? 1 : 3, "v_accvgpr_write, then a read of its result,");
    }
    if (second.isMatrix()) {
      return new Need(2, "a VALU write of a VGPR, then an MFMA that reads it,");
    }
    if (second.opcode == Opcode.V_PERMLANE16_SWAP_B32
        || second.opcode == Opcode.V_PERMLANE32_SWAP_B32) {
      return new Need(2, "a VALU write of a VGPR, then a permlane swap of it,");
    }
    if (target.family() == Family.GFX908 && second.opcode == Opcode.V_ACCVGPR_WRITE_B32) {
      return new Need(2, "a VALU write of a VGPR, then v_accvgpr_write from it,");
    }
    if (!cdna3) return null;
    if (second.opcode == Opcode.V_READLANE_B32 || second.opcode == Opcode.V_READFIRSTLANE_B32) {
      return new Need(1, "a VALU write of a VGPR, then a read of one of its lanes,");
    }
    if (first.isTranscendental() && !second.isTranscendental()) {
      return new Need(1, "a transcendental, then another kind of VALU use of its result,");
    }
    return shiftsResult(first)
        ? new Need(1, "a VALU write of part of a VGPR by SDWA or op_sel, then a VALU read of it,")
        : null;
  }

  private @Nullable Need afterScalarInstruction(Located first, Located second) {
    String name = second.opcode.name();
    if (first.opcode.name().startsWith("S_SETREG")
        && (name.startsWith("S_SETREG") || name.startsWith("S_GETREG"))
        && ((first.instruction.immediate() ^ second.instruction.immediate()) & 63) == 0) {
      return new Need(2, "s_setreg, then an access of the same hardware register,");
    }
    boolean readsM0Early =
        second.opcode == Opcode.S_SENDMSG
            || (name.startsWith("S_MOVREL") && target.family() != Family.GFX803);
    return readsM0Early && first.writes.sharesScalar(M0)
        ? new Need(1, "a scalar write of m0, then s_movrel or s_sendmsg,")
        : null;
  }

  /**
   * With xnack, a run of memory instructions of one kind is replayed whole after a page fault, so
   * none of them may overwrite a source of any of them.
   */
  static void checkReplay(List<Located> recent, Located next) {
    RegisterSet read = new RegisterSet();
    RegisterSet written = new RegisterSet();
    for (Located earlier : recent) {
      if (earlier.category != next.category) break;
      read.addAll(earlier.reads);
      written.addAll(earlier.writes);
    }
    if (written.isEmpty()) return;
    read.addAll(next.reads);
    written.addAll(next.writes);
    int clobbered = written.common(read);
    if (clobbered >= 0) {
      throw new OrderViolation(
          "hazard: consecutive memory instructions both read and write "
              + RegisterSet.name(clobbered)
              + ", so xnack cannot replay them",
          recent.getFirst());
    }
  }

  private static boolean storesWideData(Located store) {
    Instruction instruction = store.instruction;
    if (!store.is(VMEM) || instruction.sources().size() < 3) return false;
    if (store.opcode.format() == Format.MUBUF && instruction.sources().size() < 4) return false;
    return instruction.sources().getLast() instanceof Register data && data.count() > 2;
  }

  private static boolean shiftsResult(Located located) {
    Sdwa sdwa = located.instruction.modifiers().sdwa();
    if (sdwa != null) return sdwa.result() != Sdwa.Select.DWORD;
    return (located.instruction.modifiers().opSel() & 8) != 0;
  }

  private static boolean names(Operand operand, RegisterSet set) {
    return operand instanceof Register register && RegisterSet.of(register).common(set) >= 0;
  }
}
