package gpucc.ir.combine;

import gpucc.ir.Builder;
import gpucc.ir.Constant;
import gpucc.ir.Flags;
import gpucc.ir.Folder;
import gpucc.ir.Instruction;
import gpucc.ir.Intrinsic;
import gpucc.ir.Op;
import gpucc.ir.Predicate;
import gpucc.ir.Type;
import gpucc.ir.Value;
import gpucc.ir.analysis.KnownBits;
import gpucc.ir.analysis.Pointers;
import gpucc.ir.analysis.ValueFacts;
import org.jspecify.annotations.Nullable;

/** Rules for integer sums, products and quotients. */
final class IntegerRules extends Rules {
  IntegerRules(Builder builder, ValueFacts facts) {
    super(builder, facts);
  }

  @Nullable Value apply(Instruction i) {
    orderOperands(i);
    Value a = i.operand(0);
    Value b = i.operand(1);
    if (i.type().isInt(1)) {
      return i.op().isIntegerDivision()
          ? null
          : builder.binary(i.is(Op.MUL) ? Op.AND : Op.XOR, a, b);
    }
    if (!i.op().isIntegerDivision()) inferFlags(i, facts.of(a), facts.of(b));
    Value result =
        switch (i.op()) {
          case ADD -> add(i, a, b);
          case SUB -> subtract(i, a, b);
          case MUL -> multiply(i, a, b);
          case SDIV, SREM -> signedDivision(i, a, b);
          default -> unsignedDivision(i, a, b);
        };
    if (result == null) result = withoutRemainder(i, a, b);
    return result == null && i.type().isInt(64) ? narrowed(i) : result;
  }

  private static void inferFlags(Instruction i, KnownBits a, KnownBits b) {
    boolean exact = i.is(Op.MUL) ? a.multipliesExactly(b) : a.addsExactly(b, i.is(Op.SUB));
    if (exact) i.setFlags(i.flags() | Flags.NSW);
    if (i.is(Op.ADD) && a.isDisjointFrom(b)) i.setFlags(i.flags() | Flags.NSW | Flags.NUW);
    boolean stays = !i.is(Op.SUB) || a.min() >= b.max();
    if (i.has(Flags.NSW) && a.isNonNegative() && b.isNonNegative() && stays) {
      i.setFlags(i.flags() | Flags.NUW);
    }
  }

  private @Nullable Value add(Instruction i, Value a, Value b) {
    if (b instanceof Constant.Int c) {
      WithConstant inner = match(a, Op.ADD);
      int flags = inner == null ? Flags.NSW | Flags.NUW : inner.whole().flags();
      if (inner == null && a instanceof Instruction or && or.has(Flags.DISJOINT)) {
        inner = match(a, Op.OR);
      }
      if (inner != null) {
        int width = i.type().bits();
        boolean fits =
            KnownBits.constant(width, inner.constant())
                .addsExactly(KnownBits.constant(width, c.value()), false);
        return binary(
            Op.ADD,
            inner.value(),
            inner.constant() + c.value(),
            flags & i.flags() & (fits ? -1 : Flags.NUW));
      }
      if (a instanceof Instruction d && d.is(Op.SUB) && d.operand(0) instanceof Constant.Int from) {
        return builder.sub(builder.add(from, c), d.operand(1));
      }
      Value complemented = complement(a);
      return complemented == null
          ? null
          : builder.sub(Constant.of(i.type(), c.value() - 1), complemented);
    }
    if (a.equals(b)) return binary(Op.SHL, a, 1, i.flags());
    for (int side = 0; side < 2; side++) {
      Value other = i.operand(1 - side);
      if (!(i.operand(side) instanceof Instruction d && d.is(Op.SUB))) continue;
      if (d.operand(0).isConstant(0)) {
        return builder.binary(Op.SUB, other, d.operand(1), i.flags() & d.flags() & Flags.NSW);
      }
      if (d.operand(1).equals(other)) return d.operand(0);
    }
    return null;
  }

  private @Nullable Value subtract(Instruction i, Value a, Value b) {
    if (b instanceof Constant.Int c) {
      return binary(
          Op.ADD,
          a,
          -c.value(),
          c.value() == KnownBits.lowest(i.type().bits()) ? 0 : i.flags() & Flags.NSW);
    }
    if (b instanceof Instruction d && d.is(Op.SUB)) {
      if (d.operand(0).equals(a)) return d.operand(1);
      if (d.operand(0).isConstant(0)) {
        return builder.binary(Op.ADD, a, d.operand(1), i.flags() & d.flags() & Flags.NSW);
      }
    }
    WithConstant sign = match(b, Op.ASHR);
    if (sign != null
        && sign.constant() == i.type().bits() - 1
        && sign.value().equals(Folder.otherOperand(a, Op.XOR, b))) {
      return builder.intrinsic(Intrinsic.ABS, sign.value(), Constant.bool(false));
    }
    Value added = Folder.otherOperand(b, Op.ADD, a);
    if (added != null) return builder.negate(added);
    WithConstant right = match(b, Op.ADD);
    WithConstant left = match(a, Op.ADD);
    if (right != null && left != null && left.value().equals(right.value())) {
      return Constant.of(i.type(), left.constant() - right.constant());
    }
    if (right != null && a instanceof Constant.Int c && isSingleUse(b)) {
      int width = i.type().bits();
      boolean fits =
          KnownBits.constant(width, c.value())
              .addsExactly(KnownBits.constant(width, right.constant()), true);
      int flags = fits ? i.flags() & right.whole().flags() & Flags.NSW : 0;
      return builder.binary(
          Op.SUB, Constant.of(i.type(), c.value() - right.constant()), right.value(), flags);
    }
    if (Folder.otherOperand(b, Op.AND, a) instanceof Constant.Int mask) {
      return builder.binary(Op.AND, a, ~mask.value());
    }
    Value p = inside(a, Op.PTRTOINT);
    Value q = inside(b, Op.PTRTOINT);
    if (p == null || q == null || p.type().bits() != i.type().bits()) return null;
    if (p instanceof Instruction sum && sum.is(Op.PTRADD) && sum.operand(0).equals(q)) {
      return sum.operand(1);
    }
    Pointers.Offset x = Pointers.constantOffset(p);
    Pointers.Offset y = Pointers.constantOffset(q);
    return x.base().equals(y.base()) ? Constant.of(i.type(), x.bytes() - y.bytes()) : null;
  }

  private @Nullable Value multiply(Instruction i, Value a, Value b) {
    if (!(b instanceof Constant.Int c)) {
      for (int side = 0; side < 2; side++) {
        Value flag = inside(i.operand(side), Op.ZEXT);
        if (flag != null && flag.type().isInt(1)) {
          return builder.select(flag, i.operand(1 - side), Constant.zero(i.type()));
        }
      }
      return null;
    }
    if (c.value() == -1) {
      return builder.binary(Op.SUB, Constant.zero(i.type()), a, i.flags() & Flags.NSW);
    }
    if (Long.bitCount(c.unsigned()) == 1) {
      return binary(
          Op.SHL,
          a,
          Long.numberOfTrailingZeros(c.value()),
          c.value() < 0 ? i.flags() & Flags.NUW : i.flags());
    }
    WithConstant inner = match(a, Op.MUL);
    long factor = inner == null ? 0 : inner.constant();
    if (inner == null) {
      inner = match(a, Op.SHL);
      if (inner == null
          || inner.constant() < 0
          || inner.constant() >= i.type().bits() - 1
          || !isSingleUse(a)) {
        return null;
      }
      factor = 1L << inner.constant();
    }
    int width = i.type().bits();
    boolean fits =
        KnownBits.constant(width, factor).multipliesExactly(KnownBits.constant(width, c.value()));
    return binary(
        Op.MUL, inner.value(), factor * c.value(), fits ? i.flags() & inner.whole().flags() : 0);
  }

  /** {@code (x - x % y) / y} is {@code x / y}, which shares its work with the remainder. */
  private @Nullable Value withoutRemainder(Instruction i, Value a, Value b) {
    if (!i.is(Op.SDIV) && !i.is(Op.UDIV)) return null;
    boolean matches =
        a instanceof Instruction difference
            && difference.is(Op.SUB)
            && difference.operand(1) instanceof Instruction remainder
            && remainder.is(i.is(Op.SDIV) ? Op.SREM : Op.UREM)
            && remainder.operand(0).equals(difference.operand(0))
            && remainder.operand(1).equals(b);
    return matches ? builder.binary(i.op(), ((Instruction) a).operand(0), b, Flags.NONE) : null;
  }

  private @Nullable Value signedDivision(Instruction i, Value a, Value b) {
    if (isNonNegative(a) && isNonNegative(b)) {
      return builder.binary(i.is(Op.SDIV) ? Op.UDIV : Op.UREM, a, b, i.flags());
    }
    if (b.isConstant(-1)) return i.is(Op.SDIV) ? builder.negate(a) : Constant.zero(i.type());
    if (b instanceof Constant.Int c && c.value() > 0 && Long.bitCount(c.value()) == 1) {
      int twos = Long.numberOfTrailingZeros(c.value());
      if (i.has(Flags.EXACT) || facts.of(a).trailingZeros() >= twos) {
        return i.is(Op.SDIV) ? binary(Op.ASHR, a, twos, Flags.EXACT) : Constant.zero(i.type());
      }
    }
    return null;
  }

  private @Nullable Value unsignedDivision(Instruction i, Value a, Value b) {
    boolean quotient = i.is(Op.UDIV);
    Value shift =
        b instanceof Instruction power && power.is(Op.SHL) && power.operand(0).isConstant(1)
            ? power.operand(1)
            : null;
    if (b instanceof Constant.Int c && Long.bitCount(c.unsigned()) == 1) {
      shift = Constant.of(i.type(), Long.numberOfTrailingZeros(c.value()));
    }
    if (shift != null) {
      return quotient
          ? builder.binary(Op.LSHR, a, shift, i.flags())
          : builder.and(a, builder.binary(Op.ADD, b, -1));
    }
    if (Boolean.TRUE.equals(facts.decide(Predicate.ULT, a, b))) {
      return quotient ? Constant.zero(i.type()) : a;
    }
    return null;
  }

  /** A 64-bit operation whose operands and result all fit in one register needs only one. */
  @Nullable Value narrowed(Instruction i) {
    Value a = i.operand(0);
    Value b = i.operand(1);
    boolean cheap = i.op().isIntegerDivision() || (isWidened(a) && isWidened(b));
    if (!cheap || (i.op().isShift() && !facts.of(b).fitsUnsigned(5))) return null;
    boolean signedOp = i.is(Op.SDIV) || i.is(Op.SREM) || i.is(Op.ASHR);
    boolean unsignedOp = i.is(Op.UDIV) || i.is(Op.UREM) || i.is(Op.LSHR);
    KnownBits x = facts.of(a);
    KnownBits y = facts.of(b);
    KnownBits result = facts.of(i);
    boolean signed;
    if (signedOp) {
      if (!x.fitsSigned(32) || !y.fitsSigned(32) || (y.min() < 0 && x.min() == Integer.MIN_VALUE)) {
        return null;
      }
      signed = true;
    } else if (unsignedOp) {
      if (!x.fitsUnsigned(32) || !y.fitsUnsigned(32)) return null;
      signed = false;
    } else {
      if (!result.fitsUnsigned(32) && !result.fitsSigned(32)) return null;
      signed = !result.fitsUnsigned(32);
    }
    int flags = i.flags() & (Flags.EXACT | Flags.DISJOINT);
    boolean arithmetic = i.is(Op.ADD) || i.is(Op.SUB) || i.is(Op.MUL) || i.is(Op.SHL);
    if (arithmetic && x.fitsUnsigned(32) && y.fitsUnsigned(32) && !signed && i.has(Flags.NUW)) {
      flags |= Flags.NUW;
    }
    return builder.resize(
        builder.binary(i.op(), builder.trunc(a, Type.I32), builder.trunc(b, Type.I32), flags),
        Type.I64,
        signed);
  }

  private static boolean isWidened(Value value) {
    return value instanceof Constant
        || (isExtension(value) && ((Instruction) value).operand(0).type().bits() <= 32);
  }

  @Nullable Value intrinsic(Instruction i) {
    if (i.operandCount() < 2 || !ValueFacts.isTracked(i)) return null;
    Value a = i.operand(0);
    Value b = i.operand(1);
    return switch (i.intrinsic()) {
      case SMIN -> extremum(i, Predicate.SLE);
      case SMAX -> extremum(i, Predicate.SGE);
      case UMIN -> extremum(i, Predicate.ULE);
      case UMAX -> extremum(i, Predicate.UGE);
      case ABS -> isNonNegative(a) ? a : null;
      case CTLZ, CTTZ ->
          b.isConstant(0) && facts.of(a).isNonZero()
              ? builder.intrinsic(i.intrinsic(), a, Constant.bool(true))
              : null;
      case FSHL, FSHR -> i.operand(2).isConstant(0) ? (i.is(Intrinsic.FSHL) ? a : b) : null;
      default -> null;
    };
  }

  private @Nullable Value extremum(Instruction i, Predicate firstWins) {
    Value a = i.operand(0);
    Value b = i.operand(1);
    if (a instanceof Constant) return builder.intrinsic(i.intrinsic(), b, a);
    if (Boolean.TRUE.equals(facts.decide(firstWins, a, b))) return a;
    if (Boolean.TRUE.equals(facts.decide(firstWins, b, a))) return b;
    if (i.type().isInt(64)
        && isWidened(a)
        && isWidened(b)
        && facts.of(a).fitsSigned(32)
        && facts.of(b).fitsSigned(32)) {
      return builder.sext(
          builder.intrinsic(i.intrinsic(), builder.trunc(a, Type.I32), builder.trunc(b, Type.I32)),
          Type.I64);
    }
    return null;
  }
}
