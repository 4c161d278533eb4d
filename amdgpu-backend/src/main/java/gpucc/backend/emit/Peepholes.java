package gpucc.backend.emit;

import gpucc.backend.mir.MaskOps;
import gpucc.isa.Instruction;
import gpucc.isa.Modifiers;
import gpucc.isa.Opcode;
import gpucc.isa.Operand;
import gpucc.isa.Register;
import gpucc.isa.Target;
import java.util.List;

/** Shorter forms that show only once registers are known. */
final class Peepholes {
  private static final int REACH = 24;

  private Peepholes() {}

  static void run(List<Instruction> code, Target target) {
    MaskOps masks = new MaskOps(target);
    for (int i = 0; i < code.size(); i++) {
      Instruction it = code.get(i);
      if (it.opcode() == Opcode.V_FMA_F32) code.set(i, accumulate(it, Opcode.V_FMAC_F32, target));
      if (it.opcode() == Opcode.V_FMA_F64) code.set(i, accumulate(it, Opcode.V_FMAC_F64, target));
      boolean narrows = it.opcode() == masks.and() || it.opcode() == masks.andNot();
      if (narrows && same(it.result(0), target.exec()) && same(it.source(0), target.exec())) {
        Opcode fused = it.opcode() == masks.and() ? masks.andSaveExec() : masks.andNotSaveExec();
        if (target.has(fused) && fuseSave(code, i, fused, masks.move(), target.exec())) i--;
      }
      if (i > 0 && savesWhatWasRestored(code.get(i - 1), code.get(i), masks, target.exec())) {
        Instruction save = code.remove(i--);
        List<Operand> sources = List.of(save.result(0), save.source(0));
        code.set(
            i,
            new Instruction(
                masks.and(), List.of(target.exec()), sources, Modifiers.NONE, save.line()));
      }
    }
  }

  /** So it is between one guarded statement and the next. */
  private static boolean savesWhatWasRestored(
      Instruction restore, Instruction save, MaskOps masks, Register exec) {
    return restore.opcode() == masks.move()
        && save.opcode() == masks.andSaveExec()
        && same(restore.result(0), exec)
        && same(restore.source(0), save.result(0))
        && !mentions(save.sources(), exec);
  }

  static boolean same(Operand operand, Operand other) {
    if (operand instanceof Operand.Constant a && other instanceof Operand.Constant b) {
      return a.bits() == b.bits();
    }
    return operand instanceof Register a
        && other instanceof Register b
        && a.file() == b.file()
        && a.index() == b.index()
        && a.count() == b.count();
  }

  private static Instruction accumulate(Instruction fma, Opcode shorter, Target target) {
    boolean fits =
        target.has(shorter)
            && fma.modifiers() == Modifiers.NONE
            && same(fma.result(0), fma.source(2))
            && fma.source(1) instanceof Register second
            && !second.isScalar();
    return fits
        ? new Instruction(
            shorter, fma.results(), fma.sources().subList(0, 2), Modifiers.NONE, fma.line())
        : fma;
  }

  /** Joins an earlier copy of exec with the instruction that narrows it. */
  private static boolean fuseSave(
      List<Instruction> code, int at, Opcode fused, Opcode move, Register exec) {
    Instruction narrow = code.get(at);
    for (int i = at - 1; i >= Math.max(0, at - REACH); i--) {
      Instruction earlier = code.get(i);
      if (earlier.opcode() == Opcode.S_SWAPPC_B64 || earlier.opcode().signature().writesExec()) {
        return false;
      }
      if (mentions(earlier.results(), exec)) return false;
      if (earlier.opcode() != move || !same(earlier.source(0), exec)) continue;
      Register saved = (Register) earlier.result(0);
      for (Instruction between : code.subList(i + 1, at + 1)) {
        if (mentions(between.results(), saved) || mentions(between.sources(), saved)) return false;
      }
      code.set(at, Instruction.of(fused, saved, narrow.source(1)));
      code.remove(i);
      return true;
    }
    return false;
  }

  static boolean mentions(List<Operand> operands, Register register) {
    for (Operand operand : operands) {
      if (operand instanceof Register other && other.overlaps(register)) return true;
    }
    return false;
  }
}
