package gpucc.emulator.check;

import gpucc.emulator.decode.Located;
import gpucc.isa.Opcode;

/** The fields of {@code s_waitcnt_depctr}, which gfx12 calls {@code s_wait_alu}. */
public enum AluWait {
  SA_SDST(0x0001),
  VA_VCC(0x0002),
  VM_VSRC(0x001c),
  VA_SDST(0x0e00),
  VA_VDST(0xf000);

  private final int mask;

  AluWait(int mask) {
    this.mask = mask;
  }

  /** Whether the instruction waits until this counter is zero. */
  public boolean isDrainedBy(Located located) {
    return located.opcode == Opcode.S_WAITCNT_DEPCTR
        && (located.instruction.immediate() & mask) == 0;
  }
}
