package gpucc.isa;

/** How an instruction reads or writes an operand. */
public enum OperandType {
  /** A 16-bit integer. */
  B16(16),
  F16(16),
  B32(32),
  F32(32),
  /** Two 16-bit integers in one register. */
  PK_B16(32),
  PK_F16(32),
  /** One or two bfloat16 values. */
  PK_BF16(32),
  /** Unsigned or untyped: a 32-bit literal is zero-extended. */
  B64(64),
  /** Signed: a 32-bit literal is sign-extended. */
  I64(64),
  /** A 32-bit literal is the high half. */
  F64(64),
  /** Two floats in a register pair. A constant has 32 bits. */
  PK_F32(64),
  B96(96),
  B128(128),
  B256(256),
  B512(512),
  B1024(1024),
  /** A lane mask: one SGPR in wave32, two in wave64. */
  MASK(0),
  /** The vector address of a flat, global, scratch or buffer access: one or two VGPRs. */
  ADDRESS(0),
  /** A 16-bit field of the instruction. A decoded one is zero-extended. */
  IMM16(16),
  /** A 32-bit constant that is always a literal. */
  IMM32(32),
  /** A branch target. A decoded one is a constant: signed words from the next instruction. */
  LABEL(16);

  private final int bits;

  OperandType(int bits) {
    this.bits = bits;
  }

  /** The width, or 0 where it depends on the target or the instruction. */
  public int bits() {
    return bits;
  }

  /** The number of registers; for {@link #ADDRESS}, the most. */
  public int registers(Target target) {
    if (this == MASK) return target.maskRegisters();
    return this == ADDRESS ? 2 : (bits + 31) / 32;
  }

  /** Whether the {@code neg} and {@code abs} modifiers apply. */
  public boolean isFloat() {
    return this == F16 || this == F32 || this == F64 || this == PK_F16 || this == PK_F32;
  }

  /** Whether this is half of a register. */
  public boolean isHalf() {
    return this == B16 || this == F16;
  }
}
