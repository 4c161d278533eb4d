package gpucc.backend.finish;

import gpucc.isa.Opcode;
import java.util.List;

/** The fields of {@code s_waitcnt_depctr}, later {@code s_wait_alu}. One that is 0 waits. */
final class AluWait {
  static final int SALU_SGPRS = 0x0001;
  static final int VALU_VCC = 0x0002;
  static final int MEMORY_SOURCES = 0x001c;
  static final int VALU_SGPRS = 0x0e00;
  static final int VALU_VGPRS = 0xf000;
  static final int ALL = 0xffff;

  private AluWait() {}

  static Step of(int fields) {
    return Step.of(Opcode.S_WAITCNT_DEPCTR, 0xffff & ~fields);
  }

  /** Appends a wait for these fields, or adds them to the wait that ends the list. */
  static void append(List<Step> out, int fields) {
    boolean joins = !out.isEmpty() && out.getLast().opcode == Opcode.S_WAITCNT_DEPCTR;
    out.add(of(joins ? fields | ~out.removeLast().instruction.immediate() : fields));
  }

  static boolean covers(Step step, int field) {
    return step.opcode == Opcode.S_WAITCNT_DEPCTR && (step.instruction.immediate() & field) == 0;
  }
}
