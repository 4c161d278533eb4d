package gpucc.isa;

/**
 * An instruction's basic format, which fixes the order of its operands on every generation. ALU
 * operands are in assembly order; {@link Operand#OFF} stands for an absent address part.
 */
public enum Format {
  SOP1,
  SOP2,
  /** The 16-bit immediate is the last source. {@code s_setreg} has the sources (value, hwreg). */
  SOPK,
  SOPC,
  /** At most one source: a 16-bit immediate or a label. */
  SOPP,
  /** Sources: base, SGPR offset or OFF. The immediate offset is a modifier, in bytes. */
  SMEM,
  VOP1,
  /** Carries and the mask of {@code v_cndmask} are always explicit, also when they are vcc. */
  VOP2,
  /** The result is explicit. That of {@code v_cmpx} is {@code exec} from gfx10. */
  VOPC,
  VOP3,
  VOP3P,
  /** A matrix product on gfx908 to gfx950. Sources: A, B, then C or a sparse A's indices. */
  MFMA,
  /** The same from gfx11, in wave32. All three lie among the opcodes of VOP3P. */
  WMMA,
  /** In wave64, where the operands take fewer registers. */
  WMMA64,
  /** Sources: address, then up to two data operands. */
  DS,
  /** Sources: vector address, scalar base or OFF, then the data of a store or atomic. */
  FLAT,
  /** As FLAT. With a scalar base, the vector address is a 32-bit offset. */
  GLOBAL,
  /** As FLAT, with 32-bit parts, of which either may be OFF. */
  SCRATCH,
  /** Sources: vector address or OFF, resource, scalar offset, then the data. */
  MUBUF;

  public boolean isSalu() {
    return ordinal() <= SOPC.ordinal();
  }

  public boolean isValu() {
    return ordinal() >= VOP1.ordinal() && ordinal() <= WMMA64.ordinal();
  }

  public boolean isMatrix() {
    return this == MFMA || this == WMMA || this == WMMA64;
  }

  /** Flat, global, scratch and buffer instructions. */
  public boolean isVectorMemory() {
    return ordinal() >= FLAT.ordinal();
  }

  public boolean isMemory() {
    return this == SMEM || ordinal() >= DS.ordinal();
  }
}
