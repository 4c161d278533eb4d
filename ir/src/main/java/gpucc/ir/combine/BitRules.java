package gpucc.ir.combine;

import gpucc.ir.Builder;
import gpucc.ir.Constant;
import gpucc.ir.Flags;
import gpucc.ir.Instruction;
import gpucc.ir.Intrinsic;
import gpucc.ir.Op;
import gpucc.ir.Type;
import gpucc.ir.Value;
import gpucc.ir.analysis.KnownBits;
import gpucc.ir.analysis.ValueFacts;
import org.jspecify.annotations.Nullable;

/** Rules for shifts and for bitwise operations on more than one bit. */
final class BitRules extends Rules {
  /** A value that equals {@code (source << shift) & mask}, where a negative shift goes right. */
  private record Field(Value source, int shift, long mask) {}

  BitRules(Builder builder, ValueFacts facts) {
    super(builder, facts);
  }

  @Nullable Value apply(Instruction i) {
    orderOperands(i);
    Value a = i.operand(0);
    Value b = i.operand(1);
    if (i.is(Op.ASHR) && isNonNegative(a)) return builder.binary(Op.LSHR, a, b, i.flags());
    if (i.op().isShift()) {
      if (!(b instanceof Constant.Int n) || n.value() < 0 || n.value() >= i.type().bits()) {
        return null;
      }
      return i.is(Op.SHL) ? shiftLeft(i, a, (int) n.value()) : shiftRight(i, a, (int) n.value());
    }
    WithConstant inner = match(a, i.op());
    if (inner != null && b instanceof Constant) {
      Value both = builder.binary(i.op(), inner.whole().operand(1), b);
      return builder.binary(i.op(), inner.value(), both, i.flags() & inner.whole().flags());
    }
    Value flags = onFlags(i, a, b);
    if (flags != null) return flags;
    if (i.is(Op.AND)) return and(i, a, b);
    if (facts.of(a).isDisjointFrom(facts.of(b))) {
      if (i.is(Op.XOR)) return builder.binary(Op.OR, a, b, Flags.DISJOINT);
      i.setFlags(Flags.DISJOINT);
    }
    return i.is(Op.OR) ? or(i, a, b) : null;
  }

  /** Bitwise operations on widened booleans belong on the booleans. */
  private @Nullable Value onFlags(Instruction i, Value a, Value b) {
    Value x = inside(a, Op.ZEXT);
    Value y = b.isConstant(1) ? Constant.bool(true) : inside(b, Op.ZEXT);
    if (x == null || y == null || !x.type().isInt(1) || !y.type().isInt(1)) return null;
    return builder.zext(builder.binary(i.op(), x, y), i.type());
  }

  private @Nullable Value shiftLeft(Instruction i, Value a, int amount) {
    int width = i.type().bits();
    KnownBits known = facts.of(a);
    if (known.fitsSigned(width - amount)) i.setFlags(i.flags() | Flags.NSW);
    if (known.fitsUnsigned(width - amount) || (i.has(Flags.NSW) && known.isNonNegative())) {
      i.setFlags(i.flags() | Flags.NUW);
    }
    WithConstant inner = match(a, Op.SHL);
    if (inner != null && isShiftAmount(inner)) {
      long total = inner.constant() + amount;
      return total >= width
          ? Constant.zero(i.type())
          : binary(Op.SHL, inner.value(), total, i.flags() & inner.whole().flags());
    }
    inner = match(a, Op.MUL);
    if (inner != null
        && isSingleUse(a)
        && KnownBits.constant(width, inner.constant()).fitsSigned(width - amount)) {
      return binary(
          Op.MUL, inner.value(), inner.constant() << amount, i.flags() & inner.whole().flags());
    }
    inner = a.is(Op.ASHR) ? match(a, Op.ASHR) : match(a, Op.LSHR);
    // While the quotient has other users, addresses that are built on it must stay comparable.
    if (inner != null
        && inner.constant() == amount
        && (isSingleUse(a) || inner.whole().has(Flags.EXACT))) {
      return inner.whole().has(Flags.EXACT)
          ? inner.value()
          : builder.binary(Op.AND, inner.value(), -1L << amount);
    }
    if (i.has(Flags.NSW) || i.has(Flags.NUW)) return null;
    Value simpler = demanded(a, KnownBits.lowMask(width - amount));
    return simpler == a ? null : builder.shl(simpler, amount);
  }

  private static boolean isShiftAmount(WithConstant shift) {
    return shift.constant() >= 0 && shift.constant() < shift.value().type().bits();
  }

  private @Nullable Value shiftRight(Instruction i, Value a, int amount) {
    int width = i.type().bits();
    boolean logical = i.is(Op.LSHR);
    Value counted = logical && width >= 32 && amount == width - 8 ? countedBits(a) : null;
    if (counted != null) return builder.intrinsic(Intrinsic.CTPOP, counted);
    WithConstant inner = match(a, i.op());
    if (inner != null && isShiftAmount(inner)) {
      long total = inner.constant() + amount;
      return builder.binary(i.op(), inner.value(), logical ? total : Math.min(total, width - 1));
    }
    inner = match(a, Op.SHL);
    if (inner != null && isShiftAmount(inner)) {
      long left = inner.constant() - amount;
      int exact = logical ? Flags.NUW : Flags.NSW;
      if (inner.whole().has(exact)) {
        return left >= 0
            ? binary(Op.SHL, inner.value(), left, exact)
            : builder.binary(i.op(), inner.value(), -left);
      }
      if (left == 0 && logical) {
        return builder.binary(Op.AND, inner.value(), KnownBits.lowMask(width - amount));
      }
      if (left == 0 && width == 64 && amount == 32) {
        return builder.sext(builder.trunc(inner.value(), Type.I32), Type.I64);
      }
    }
    Value simpler = demanded(a, -1L << amount);
    return simpler == a ? null : builder.binary(i.op(), simpler, amount);
  }

  /**
   * The value whose bits a product has summed in its top byte: in pairs, nibbles and then bytes.
   */
  private static @Nullable Value countedBits(Value product) {
    if (!(beside(beside(product, Op.MUL, 0x01), Op.AND, 0x0f) instanceof Instruction bytes
        && bytes.is(Op.ADD))) {
      return null;
    }
    for (int side = 0; side < 2; side++) {
      if (!(bytes.operand(side) instanceof Instruction nibbles && nibbles.is(Op.ADD))
          || !isShifted(bytes.operand(1 - side), nibbles, 4)) {
        continue;
      }
      for (int half = 0; half < 2; half++) {
        if (beside(nibbles.operand(half), Op.AND, 0x33) instanceof Instruction pairs
            && pairs.is(Op.SUB)
            && isShifted(beside(nibbles.operand(1 - half), Op.AND, 0x33), pairs, 2)
            && isShifted(beside(pairs.operand(1), Op.AND, 0x55), pairs.operand(0), 1)) {
          return pairs.operand(0);
        }
      }
    }
    return null;
  }

  /** The other operand of an operation on a constant that repeats one byte. */
  private static @Nullable Value beside(@Nullable Value value, Op op, long repeated) {
    WithConstant found = value == null ? null : match(value, op);
    if (found == null) return null;
    long pattern = (repeated * 0x0101010101010101L) >>> (64 - found.value().type().bits());
    return found.constant() == pattern ? found.value() : null;
  }

  private static boolean isShifted(@Nullable Value value, Value source, int amount) {
    WithConstant shift = value == null ? null : match(value, Op.LSHR);
    return shift != null && shift.value() == source && shift.constant() == amount;
  }

  private @Nullable Value and(Instruction i, Value a, Value b) {
    KnownBits x = facts.of(a);
    KnownBits y = facts.of(b);
    if ((x.zeros() | y.ones()) == -1) return a;
    if ((y.zeros() | x.ones()) == -1) return b;
    if (!(b instanceof Constant.Int mask)) return null;
    if (i.type().isInt(64) && mask.value() == 0xffffffffL) {
      return builder.zext(builder.trunc(a, Type.I32), Type.I64);
    }
    Value wide = inside(a, Op.TRUNC);
    Value field =
        wide != null && i.type().isInt(32) && isSingleUse(a)
            ? lowBits(wide, 64 - Long.numberOfLeadingZeros(mask.unsigned()))
            : null;
    if (field != null) return builder.and(field, b);
    WithConstant shifted = match(a, Op.ASHR);
    if (shifted != null
        && isShiftAmount(shifted)
        && y.fitsUnsigned(i.type().bits() - (int) shifted.constant())
        && isSingleUse(a)) {
      return builder.and(builder.lshr(shifted.value(), shifted.constant()), b);
    }
    Value simpler = demanded(a, mask.value());
    return simpler == a ? null : builder.and(simpler, b);
  }

  private @Nullable Value or(Instruction i, Value a, Value b) {
    if ((facts.of(a).ones() | facts.of(b).zeros()) == -1) return a;
    Field x = field(a, 0);
    Field y = field(b, 0);
    if (x.source().equals(y.source())
        && x.shift() == y.shift()
        && (x.source() != a || y.source() != b)) {
      long mask = x.mask() | y.mask();
      Value moved = x.shift() < 0 ? builder.lshr(x.source(), -x.shift()) : x.source();
      return builder.binary(
          Op.AND,
          builder.shl(builder.resize(moved, i.type(), false), Math.max(0, x.shift())),
          mask);
    }
    if (i.type().bits() < 32) return null;
    Value funnel = funnel(a, b);
    return funnel != null ? funnel : funnel(b, a);
  }

  /** Sees through the shifts, masks and casts that take a value apart and put it together. */
  private static Field field(Value value, int depth) {
    long all = KnownBits.lowMask(value.type().bits());
    if (depth < 6
        && value instanceof Instruction i
        && i.operandCount() > 0
        && ValueFacts.isTracked(i.operand(0))) {
      if (i.is(Op.ZEXT) || i.is(Op.TRUNC)) {
        Field inner = field(i.operand(0), depth + 1);
        return new Field(inner.source(), inner.shift(), inner.mask() & all);
      }
      if (i.op().isBinary() && i.operand(1) instanceof Constant.Int c) {
        boolean shifts =
            (i.is(Op.SHL) || i.is(Op.LSHR)) && c.value() >= 0 && c.value() < value.type().bits();
        if (shifts || i.is(Op.AND)) {
          Field inner = field(i.operand(0), depth + 1);
          int amount = (int) c.value();
          long mask =
              i.is(Op.AND)
                  ? inner.mask() & c.value()
                  : i.is(Op.SHL) ? inner.mask() << amount : inner.mask() >>> amount;
          int shift = inner.shift() + (i.is(Op.AND) ? 0 : i.is(Op.SHL) ? amount : -amount);
          if ((mask & all) != 0) return new Field(inner.source(), shift, mask & all);
        }
      }
    }
    return new Field(value, 0, all);
  }

  /** {@code high << n | low >> (32 - n)} is one instruction, and for 64 bits two. */
  private @Nullable Value funnel(Value first, Value second) {
    if (!(first instanceof Instruction left
        && left.is(Op.SHL)
        && second instanceof Instruction right
        && right.is(Op.LSHR))) {
      return null;
    }
    Value up = left.operand(1);
    Value down = right.operand(1);
    int bits = left.type().bits();
    boolean rotates = bits == 32 && left.operand(0).equals(right.operand(0));
    boolean constant =
        up instanceof Constant.Int n
            && (bits == 32 || (bits == 64 && left.hasOneUse() && right.hasOneUse()))
            && n.value() > 0
            && n.value() < bits
            && down.isConstant(bits - n.value());
    if (!constant && !(rotates && (completes(up, down) || completes(down, up)))) return null;
    return builder.intrinsic(
        Intrinsic.FSHR, left.operand(0), right.operand(0), demanded(down, bits - 1));
  }

  private boolean completes(Value amount, Value rest) {
    return demanded(rest, 31) instanceof Instruction d
        && d.is(Op.SUB)
        && (d.operand(0).isConstant(32) || d.operand(0).isConstant(0))
        && demanded(d.operand(1), 31).equals(demanded(amount, 31));
  }
}
