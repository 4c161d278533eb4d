package gpucc.backend.mir;

import gpucc.isa.Opcode;
import gpucc.isa.Target;

/** The scalar instructions and constants for lane masks of a target's wave size. */
public final class MaskOps {
  private final boolean wide;

  public MaskOps(Target target) {
    wide = target.waveSize() == 64;
  }

  public Arg.Imm none() {
    return new Arg.Imm(0, wide ? 2 : 1);
  }

  public Arg.Imm all() {
    return new Arg.Imm(-1, wide ? 2 : 1);
  }

  public Opcode move() {
    return wide ? Opcode.S_MOV_B64 : Opcode.S_MOV_B32;
  }

  public Opcode and() {
    return wide ? Opcode.S_AND_B64 : Opcode.S_AND_B32;
  }

  public Opcode andNot() {
    return wide ? Opcode.S_ANDN2_B64 : Opcode.S_ANDN2_B32;
  }

  public Opcode or() {
    return wide ? Opcode.S_OR_B64 : Opcode.S_OR_B32;
  }

  public Opcode orNot() {
    return wide ? Opcode.S_ORN2_B64 : Opcode.S_ORN2_B32;
  }

  public Opcode xor() {
    return wide ? Opcode.S_XOR_B64 : Opcode.S_XOR_B32;
  }

  public Opcode select() {
    return wide ? Opcode.S_CSELECT_B64 : Opcode.S_CSELECT_B32;
  }

  public Opcode andSaveExec() {
    return wide ? Opcode.S_AND_SAVEEXEC_B64 : Opcode.S_AND_SAVEEXEC_B32;
  }

  /** Saves exec and clears the source's lanes in it; gfx8 lacks it. */
  public Opcode andNotSaveExec() {
    return wide ? Opcode.S_ANDN1_SAVEEXEC_B64 : Opcode.S_ANDN1_SAVEEXEC_B32;
  }

  public Opcode orSaveExec() {
    return wide ? Opcode.S_OR_SAVEEXEC_B64 : Opcode.S_OR_SAVEEXEC_B32;
  }
}
