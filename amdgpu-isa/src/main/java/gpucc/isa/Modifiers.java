package gpucc.isa;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Everything about an instruction but its opcode and operands. Immutable: start from NONE. */
public final class Modifiers {
  public static final Modifiers NONE = new Modifiers();

  /** What a VOP3P instruction needs to compute both halves from the matching source halves. */
  public static final Modifiers PACKED = NONE.withOpSelHigh(7);

  public static final int GLC = 1;
  public static final int SLC = 2;
  public static final int DLC = 4;

  /** The names that gfx942 and gfx950 use. */
  public static final int SC0 = GLC;

  public static final int NT = SLC;
  public static final int SC1 = 8;

  /** gfx12: the scope, in two bits; none of them means the compute unit. */
  public static final int SCOPE_SE = 0x10;

  public static final int SCOPE_DEV = 0x20;
  public static final int SCOPE_SYS = 0x30;

  /** gfx12: the temporal hint is the three bits from here. */
  public static final int HINT_SHIFT = 6;

  /** MUBUF: the vector address holds an offset, an index or, with both, first the index. */
  public static final int OFFEN = 0x200;

  public static final int IDXEN = 0x400;

  /** gfx1250: the register offset is multiplied by the size of the access. */
  public static final int SCALE_OFFSET = 0x800;

  private int neg;
  private int abs;
  private int negHigh;
  private int opSel;
  private int opSelHigh;
  private boolean clamp;
  private int outputScale;
  private boolean wide;
  private @Nullable Sdwa sdwa;
  private @Nullable Dpp dpp;
  private @Nullable Instruction dual;
  private int offset;
  private int offset1;
  private int flags;
  private int truthTable;
  private Broadcast broadcast = Broadcast.NONE;

  private Modifiers() {}

  private Modifiers copy() {
    Modifiers copy = new Modifiers();
    copy.neg = neg;
    copy.abs = abs;
    copy.negHigh = negHigh;
    copy.opSel = opSel;
    copy.opSelHigh = opSelHigh;
    copy.clamp = clamp;
    copy.outputScale = outputScale;
    copy.wide = wide;
    copy.sdwa = sdwa;
    copy.dpp = dpp;
    copy.dual = dual;
    copy.offset = offset;
    copy.offset1 = offset1;
    copy.flags = flags;
    copy.truthTable = truthTable;
    copy.broadcast = broadcast;
    return copy;
  }

  /** One bit for each source that is negated; in VOP3P, its low half. */
  public int neg() {
    return neg;
  }

  public Modifiers withNeg(int value) {
    Modifiers copy = copy();
    copy.neg = value;
    return copy;
  }

  /** One bit for each source whose absolute value is taken. */
  public int abs() {
    return abs;
  }

  public Modifiers withAbs(int value) {
    Modifiers copy = copy();
    copy.abs = value;
    return copy;
  }

  /** VOP3P: one bit for each source whose high half is negated ({@code v_fma_mix} uses abs). */
  public int negHigh() {
    return negHigh;
  }

  public Modifiers withNegHigh(int value) {
    Modifiers copy = copy();
    copy.negHigh = value;
    return copy;
  }

  /**
   * Bits 0 to 2 pick the high half of a source, and bit 3 that of the result. In a WMMA, bit 2
   * picks the halves of C and D, and bit 0 a sparse A's set of indices.
   */
  public int opSel() {
    return opSel;
  }

  public Modifiers withOpSel(int value) {
    Modifiers copy = copy();
    copy.opSel = value;
    return copy;
  }

  /** VOP3P: which half of each source feeds the high result. Ordinary packed math has 7. */
  public int opSelHigh() {
    return opSelHigh;
  }

  public Modifiers withOpSelHigh(int value) {
    Modifiers copy = copy();
    copy.opSelHigh = value;
    return copy;
  }

  /** Whether the result saturates. */
  public boolean clamp() {
    return clamp;
  }

  public Modifiers withClamp(boolean value) {
    Modifiers copy = copy();
    copy.clamp = value;
    return copy;
  }

  /** The output modifier: 0 none, 1 times two, 2 times four, 3 halved. */
  public int outputScale() {
    return outputScale;
  }

  public Modifiers withOutputScale(int value) {
    Modifiers copy = copy();
    copy.outputScale = value;
    return copy;
  }

  /** Whether the VOP3 encoding is used even if the short one would do. */
  public boolean wide() {
    return wide;
  }

  public Modifiers withWide(boolean value) {
    Modifiers copy = copy();
    copy.wide = value;
    return copy;
  }

  public @Nullable Sdwa sdwa() {
    return sdwa;
  }

  public Modifiers withSdwa(@Nullable Sdwa value) {
    Modifiers copy = copy();
    copy.sdwa = value;
    return copy;
  }

  public @Nullable Dpp dpp() {
    return dpp;
  }

  public Modifiers withDpp(@Nullable Dpp value) {
    Modifiers copy = copy();
    copy.dpp = value;
    return copy;
  }

  /** The Y half of a VOPD pair, of which this instruction is X. Both read before either writes. */
  public @Nullable Instruction dual() {
    return dual;
  }

  public Modifiers withDual(@Nullable Instruction value) {
    Modifiers copy = copy();
    copy.dual = value;
    return copy;
  }

  /** The immediate offset in bytes; for two-address DS instructions the first, in elements. */
  public int offset() {
    return offset;
  }

  public Modifiers withOffset(int value) {
    Modifiers copy = copy();
    copy.offset = value;
    return copy;
  }

  /** The second offset of a two-address DS instruction, in elements. */
  public int offset1() {
    return offset1;
  }

  public Modifiers withOffset1(int value) {
    Modifiers copy = copy();
    copy.offset1 = value;
    return copy;
  }

  /** The memory flags above. The bit that makes an atomic return follows from its result. */
  public int flags() {
    return flags;
  }

  public Modifiers withFlags(int value) {
    Modifiers copy = copy();
    copy.flags = value;
    return copy;
  }

  /** The function that {@code v_bitop3} computes. */
  public int truthTable() {
    return truthTable;
  }

  public Modifiers withTruthTable(int value) {
    Modifiers copy = copy();
    copy.truthTable = value;
    return copy;
  }

  public Broadcast broadcast() {
    return broadcast;
  }

  public Modifiers withBroadcast(Broadcast value) {
    Modifiers copy = copy();
    copy.broadcast = value;
    return copy;
  }

  public boolean has(int flag) {
    return (flags & flag) == flag;
  }

  @Override
  public boolean equals(@Nullable Object object) {
    return object instanceof Modifiers other
        && neg == other.neg
        && abs == other.abs
        && negHigh == other.negHigh
        && opSel == other.opSel
        && opSelHigh == other.opSelHigh
        && clamp == other.clamp
        && outputScale == other.outputScale
        && wide == other.wide
        && Objects.equals(sdwa, other.sdwa)
        && Objects.equals(dpp, other.dpp)
        && Objects.equals(dual, other.dual)
        && offset == other.offset
        && offset1 == other.offset1
        && flags == other.flags
        && truthTable == other.truthTable
        && (broadcast == other.broadcast || broadcast.equals(other.broadcast));
  }

  @Override
  public int hashCode() {
    return Objects.hash(
        neg,
        abs,
        negHigh,
        opSel,
        opSelHigh,
        clamp,
        outputScale,
        wide,
        sdwa,
        dpp,
        dual,
        offset,
        offset1,
        flags,
        truthTable);
  }
}
