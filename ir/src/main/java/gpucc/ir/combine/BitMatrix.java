package gpucc.ir.combine;

import gpucc.ir.Constant;
import gpucc.ir.Instruction;
import gpucc.ir.Intrinsic;
import gpucc.ir.Op;
import gpucc.ir.Predicate;
import gpucc.ir.Value;
import gpucc.ir.analysis.KnownBits;
import org.jspecify.annotations.Nullable;

/**
 * An integer of at most 32 bits, each of which is an exclusive or of bits of one source.
 *
 * @param source null for a constant
 * @param rows for each bit, the source's bits that make it, and {@link #ONE} if it is inverted
 */
@SuppressWarnings("ArrayRecordComponent") // Matrices are never compared.
record BitMatrix(@Nullable Value source, long[] rows) {
  static final long ONE = 1L << 32;

  /** A value in terms of itself. */
  static BitMatrix of(Value value, KnownBits known) {
    long[] rows = new long[value.type().bits()];
    for (int n = 0; n < rows.length; n++) {
      rows[n] = (known.ones() >> n & 1) != 0 ? ONE : (known.zeros() >> n & 1) != 0 ? 0 : 1L << n;
    }
    return new BitMatrix(value instanceof Constant.Int ? null : value, rows);
  }

  /** The result of an instruction on these operands, or null if that is not linear. */
  static @Nullable BitMatrix of(Instruction i, BitMatrix[] operands) {
    Value source = null;
    for (BitMatrix operand : operands) {
      if (source == null) source = operand.source;
      if (operand.source != null && operand.source != source) return null;
    }
    long[] a = operands[0].rows;
    long[] b = operands[Math.min(1, operands.length - 1)].rows;
    Value last = i.operand(i.operandCount() - 1);
    long[] rows = new long[i.type().bits()];
    for (int n = 0; n < rows.length; n++) {
      rows[n] =
          switch (i.op()) {
            case XOR -> a[n] ^ b[n];
            case AND -> a[n] == 0 || b[n] == 0 ? 0 : a[n] == ONE ? b[n] : b[n] == ONE ? a[n] : -1;
            case OR -> a[n] == 0 || b[n] == 0 ? a[n] | b[n] : a[n] == ONE || b[n] == ONE ? ONE : -1;
            case ADD -> a[n] == 0 || b[n] == 0 ? a[n] | b[n] : -1;
            case SUB -> i.operand(0).isConstant(0) && isOneBit(b) ? b[0] : -1;
            case MUL -> last instanceof Constant && isOneBit(a) ? (b[n] == ONE ? a[0] : 0) : -1;
            case ZEXT, TRUNC -> n < a.length ? a[n] : 0;
            case SEXT -> a[Math.min(n, a.length - 1)];
            case SELECT -> chosen(a[0], b[n], operands[2].rows[n]);
            case ICMP -> last instanceof Constant.Int c ? tested(i.predicate(), a, c.value()) : -1;
            default -> last instanceof Constant.Int c ? shifted(i, a, b, c.unsigned(), n) : -1;
          };
      if (rows[n] < 0) return null;
    }
    return new BitMatrix(source, rows);
  }

  private static boolean isOneBit(long[] rows) {
    for (int n = 1; n < rows.length; n++) {
      if (rows[n] != 0) return false;
    }
    return true;
  }

  private static long chosen(long condition, long ifSet, long ifClear) {
    return ifSet == ifClear ? ifClear : (ifSet ^ ifClear) == ONE ? ifClear ^ condition : -1;
  }

  private static long shifted(Instruction i, long[] a, long[] b, long amount, int n) {
    if (amount >= a.length) return -1;
    int from = n + (i.is(Op.SHL) ? (int) -amount : (int) amount);
    if (i.is(Intrinsic.FSHR)) return from < b.length ? b[from] : a[from - b.length];
    if (!i.op().isShift()) return -1;
    return from < 0 ? 0 : from < a.length ? a[from] : i.is(Op.ASHR) ? a[a.length - 1] : 0;
  }

  /** A comparison that looks at one bit only. */
  private static long tested(Predicate predicate, long[] a, long constant) {
    if (predicate == Predicate.SLT && constant == 0) return a[a.length - 1];
    if (predicate == Predicate.SGT && constant == -1) return a[a.length - 1] ^ ONE;
    if (!predicate.isEquality()) return -1;
    long differs = 0;
    for (int n = 0; n < a.length; n++) {
      long row = a[n] ^ (constant >> n & 1) * ONE;
      if (row != 0 && differs != 0) return -1;
      differs |= row;
    }
    return predicate == Predicate.NE ? differs : differs ^ ONE;
  }

  /** The result's bits that one bit of the source flips; for bit 32, those that are inverted. */
  int column(int bit) {
    int column = 0;
    for (int n = 0; n < rows.length; n++) column |= (int) (rows[n] >> bit & 1) << n;
    return column;
  }
}
