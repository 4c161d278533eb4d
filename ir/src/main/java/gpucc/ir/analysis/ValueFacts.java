package gpucc.ir.analysis;

import gpucc.ir.Constant;
import gpucc.ir.Flags;
import gpucc.ir.Function;
import gpucc.ir.Instruction;
import gpucc.ir.Intrinsic;
import gpucc.ir.Op;
import gpucc.ir.Predicate;
import gpucc.ir.Value;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Known bits and ranges of a function's integers, found on demand and remembered. The facts stay
 * true while a pass only replaces values with equal ones.
 */
public final class ValueFacts {
  private static final int DEPTH_LIMIT = 24;
  private static final int WIDEST_PHI = 8;

  /**
   * The offsets of the workgroup's three 16-bit sizes in the hidden arguments and in the packet.
   */
  private static final int HIDDEN_GROUP_SIZE = 12;

  private static final int DISPATCH_GROUP_SIZE = 4;

  private final Function function;
  private @Nullable KnownBits[] known;
  private int depth;

  public ValueFacts(Function function) {
    this.function = function;
    known = new KnownBits[function.valueCount() + 16];
  }

  /** The facts about an integer of at most 64 bits; nothing is known of other values. */
  public KnownBits of(Value value) {
    int width = Math.clamp(value.type().bits(), 1, 64);
    if (value instanceof Constant.Int constant) return KnownBits.constant(width, constant.value());
    if (!(value instanceof Instruction i) || !isTracked(value) || depth > DEPTH_LIMIT) {
      return KnownBits.unknown(width);
    }
    if (i.id() >= known.length) known = Arrays.copyOf(known, 2 * i.id());
    KnownBits facts = known[i.id()];
    if (facts == null) {
      // A cycle through a phi finds this entry.
      known[i.id()] = KnownBits.unknown(width);
      depth++;
      facts = compute(i, width);
      depth--;
      known[i.id()] = facts;
    }
    return facts;
  }

  public static boolean isTracked(Value value) {
    return value.type().isInt() && value.type().bits() <= 64;
  }

  private KnownBits compute(Instruction i, int width) {
    if (i.op().isBinary()) return binary(i, width, of(i.operand(0)), of(i.operand(1)));
    return switch (i.op()) {
      case TRUNC, ZEXT, SEXT ->
          isTracked(i.operand(0))
              ? of(i.operand(0)).resized(width, i.is(Op.SEXT))
              : KnownBits.unknown(width);
      case SELECT -> of(i.operand(1)).either(of(i.operand(2)));
      case PHI -> phi(i, width);
      case INTRINSIC -> intrinsic(i, width);
      case LOAD -> groupSize(i, width);
      default -> KnownBits.unknown(width);
    };
  }

  private static KnownBits binary(Instruction i, int width, KnownBits a, KnownBits b) {
    boolean noWrap = i.has(Flags.NSW);
    boolean fixedShift = b.isConstant() && b.min() >= 0 && b.min() < width;
    KnownBits unknown = KnownBits.unknown(width);
    return switch (i.op()) {
      case ADD, SUB -> a.plus(b, i.is(Op.SUB), noWrap);
      case MUL -> a.times(b, noWrap);
      case AND -> {
        KnownBits bits = KnownBits.bits(width, a.zeros() | b.zeros(), a.ones() & b.ones());
        if (a.isNonNegative()) bits = bits.within(0, a.max());
        yield b.isNonNegative() ? bits.within(0, b.max()) : bits;
      }
      case OR ->
          a.isDisjointFrom(b) && a.isNonNegative() && b.isNonNegative()
              ? a.plus(b, false, true)
              : KnownBits.bits(width, a.zeros() & b.zeros(), a.ones() | b.ones());
      case XOR ->
          KnownBits.bits(
              width,
              (a.zeros() & b.zeros()) | (a.ones() & b.ones()),
              (a.zeros() & b.ones()) | (a.ones() & b.zeros()));
      case SHL ->
          fixedShift
              ? a.shiftedLeft((int) b.min(), noWrap)
              : KnownBits.bits(width, KnownBits.lowMask(a.trailingZeros()), 0);
      case LSHR, ASHR -> {
        if (fixedShift) yield a.shiftedRight((int) b.min(), i.is(Op.ASHR));
        yield a.isNonNegative() ? KnownBits.range(width, 0, a.max()) : unknown;
      }
      case UDIV -> {
        if (b.min() <= 0) yield a.isNonNegative() ? KnownBits.range(width, 0, a.max()) : unknown;
        long largest = a.isNonNegative() ? a.max() : KnownBits.lowMask(width);
        yield b.min() > 1 || a.isNonNegative()
            ? KnownBits.range(width, 0, Long.divideUnsigned(largest, b.min()))
            : unknown;
      }
      case SDIV -> {
        if (b.min() > 0) {
          yield KnownBits.range(
              width, Math.min(0, a.min() / b.min()), Math.max(0, a.max() / b.min()));
        }
        yield unknown;
      }
      case UREM -> {
        KnownBits limit =
            b.isNonNegative() && b.max() > 0 ? KnownBits.range(width, 0, b.max() - 1) : unknown;
        yield a.isNonNegative() ? limit.within(0, a.max()) : limit;
      }
      case SREM -> {
        KnownBits limit = b.min() > 0 ? KnownBits.range(width, 1 - b.max(), b.max() - 1) : unknown;
        yield a.isNonNegative() ? limit.within(0, a.max()) : limit;
      }
      default -> unknown;
    };
  }

  private KnownBits phi(Instruction phi, int width) {
    if (phi.operandCount() == 0 || phi.operandCount() > WIDEST_PHI) return KnownBits.unknown(width);
    for (int back = 0; phi.operandCount() == 2 && back < 2; back++) {
      if (phi.operand(back) instanceof Instruction next && next.op().isBinary()) {
        if (next.operand(0) == phi) return recurrence(phi, back, next, next.operand(1));
        if (next.operand(1) == phi && next.op().isCommutative()) {
          return recurrence(phi, back, next, next.operand(0));
        }
      }
    }
    KnownBits facts = of(phi.operand(0));
    for (int n = 1; n < phi.operandCount(); n++) facts = facts.either(of(phi.operand(n)));
    return facts;
  }

  /** A value that starts somewhere and then takes the same kind of step again and again. */
  private KnownBits recurrence(Instruction phi, int back, Instruction next, Value stepValue) {
    KnownBits start = of(phi.operand(1 - back));
    KnownBits step = of(stepValue);
    int width = start.width();
    KnownBits facts = KnownBits.unknown(width);
    switch (next.op()) {
      case ADD, SUB -> {
        long low = KnownBits.lowMask(step.trailingZeros());
        long aligned = KnownBits.lowMask(Math.min(start.trailingZeros(), step.trailingZeros()));
        facts = KnownBits.bits(width, aligned | (start.zeros() & low), start.ones() & low);
        boolean rises = next.is(Op.ADD) ? step.min() >= 0 : step.max() <= 0;
        boolean falls = next.is(Op.ADD) ? step.max() <= 0 : step.min() >= 0;
        if (next.has(Flags.NSW) && rises) facts = facts.within(start.min(), Long.MAX_VALUE);
        if (next.has(Flags.NSW) && falls) facts = facts.within(Long.MIN_VALUE, start.max());
      }
      case LSHR, ASHR, AND ->
          facts = start.isNonNegative() ? KnownBits.range(width, 0, start.max()) : facts;
      case SHL ->
          facts =
              next.has(Flags.NSW) && start.isNonNegative()
                  ? facts.within(start.min(), Long.MAX_VALUE)
                  : facts;
      default -> {}
    }
    return limitedByLatch(facts, start, phi, back);
  }

  /** The test that sends control back to a phi also bounds the value that arrives. */
  private KnownBits limitedByLatch(KnownBits facts, KnownBits start, Instruction phi, int back) {
    Instruction branch = phi.incomingBlock(back).terminator();
    if (!branch.is(Op.CONDBR)
        || branch.successor(0) == branch.successor(1)
        || !(branch.operand(0) instanceof Instruction test && test.is(Op.ICMP))
        || test.operand(0) != phi.operand(back)) {
      return facts;
    }
    Predicate holds =
        branch.successor(0) == phi.block() ? test.predicate() : test.predicate().inverse();
    KnownBits bound = of(test.operand(1));
    KnownBits arriving =
        switch (holds) {
          case SLT, SLE ->
              facts.within(
                  Long.MIN_VALUE,
                  bound.max() - (holds == Predicate.SLT && bound.max() > 0 ? 1 : 0));
          case SGT, SGE -> facts.within(bound.min(), Long.MAX_VALUE);
          case ULT, ULE ->
              bound.isNonNegative()
                  ? facts.within(0, bound.max() - (holds == Predicate.ULT ? 1 : 0))
                  : facts;
          default -> facts;
        };
    return start.either(arriving);
  }

  private KnownBits intrinsic(Instruction i, int width) {
    return switch (i.intrinsic()) {
      case AMDGCN_WORKITEM_ID_X, AMDGCN_WORKITEM_ID_Y, AMDGCN_WORKITEM_ID_Z -> {
        int required =
            function.requiredWorkgroupSize(
                i.intrinsic().ordinal() - Intrinsic.AMDGCN_WORKITEM_ID_X.ordinal());
        yield KnownBits.range(
            width, 0, (required > 0 ? required : function.maxWorkgroupSize()) - 1);
      }
      case AMDGCN_WAVEFRONTSIZE -> KnownBits.range(width, 32, 64);
      case AMDGCN_MBCNT_LO -> of(i.operand(1)).plus(KnownBits.range(width, 0, 32), false, false);
      case AMDGCN_MBCNT_HI -> of(i.operand(1)).plus(KnownBits.range(width, 0, 31), false, false);
      case CTPOP, CTLZ, CTTZ ->
          width < 8 ? KnownBits.unknown(width) : KnownBits.range(width, 0, width);
      case ABS -> {
        KnownBits a = of(i.operand(0));
        if (a.min() > KnownBits.lowest(width)) {
          yield KnownBits.range(width, 0, Math.max(-a.min(), a.max()));
        }
        yield KnownBits.unknown(width)
            .within(i.operand(1).isConstant(1) ? 0 : Long.MIN_VALUE, Long.MAX_VALUE);
      }
      case SMIN, SMAX, UMIN, UMAX -> extremum(i.intrinsic(), of(i.operand(0)), of(i.operand(1)));
      case AMDGCN_UBFE ->
          i.operand(2) instanceof Constant.Int bits && bits.value() > 0 && bits.value() < 32
              ? KnownBits.range(width, 0, KnownBits.lowMask((int) bits.value()))
              : KnownBits.unknown(width);
      default -> KnownBits.unknown(width);
    };
  }

  private static KnownBits extremum(Intrinsic kind, KnownBits a, KnownBits b) {
    KnownBits facts = a.either(b);
    if (kind == Intrinsic.SMIN) return facts.within(Long.MIN_VALUE, Math.min(a.max(), b.max()));
    if (kind == Intrinsic.SMAX) return facts.within(Math.max(a.min(), b.min()), Long.MAX_VALUE);
    if (kind == Intrinsic.UMIN && a.isNonNegative()) facts = facts.within(0, a.max());
    return kind == Intrinsic.UMIN && b.isNonNegative() ? facts.within(0, b.max()) : facts;
  }

  private KnownBits groupSize(Instruction load, int width) {
    if (width != 16) return KnownBits.unknown(width);
    Pointers.Offset address = Pointers.constantOffset(load.pointer());
    boolean hidden = address.base().is(Intrinsic.AMDGCN_IMPLICITARG_PTR);
    long field = address.bytes() - (hidden ? HIDDEN_GROUP_SIZE : DISPATCH_GROUP_SIZE);
    if (!(hidden || address.base().is(Intrinsic.AMDGCN_DISPATCH_PTR))
        || (field != 0 && field != 2 && field != 4)) {
      return KnownBits.unknown(width);
    }
    int required = function.requiredWorkgroupSize((int) field / 2);
    return required > 0
        ? KnownBits.constant(width, required)
        : KnownBits.range(width, 1, function.maxWorkgroupSize());
  }

  /** The outcome of an integer comparison, where the facts settle it. */
  public @Nullable Boolean decide(Predicate predicate, Value left, Value right) {
    if (!isTracked(left)) return null;
    KnownBits a = of(left);
    KnownBits b = of(right);
    int possible = Predicate.LESS | Predicate.GREATER | Predicate.EQUAL;
    boolean sameSign = (a.min() >= 0 && b.min() >= 0) || (a.max() < 0 && b.max() < 0);
    if (predicate.isSigned() || predicate.isEquality() || sameSign) {
      if (a.min() >= b.max()) possible &= ~Predicate.LESS;
      if (a.max() <= b.min()) possible &= ~Predicate.GREATER;
    } else {
      if (right.isConstant(0) || (a.max() < 0 && b.min() >= 0)) possible &= ~Predicate.LESS;
      if (right.isConstant(-1) || (b.max() < 0 && a.min() >= 0)) possible &= ~Predicate.GREATER;
    }
    boolean differ =
        a.min() > b.max()
            || a.max() < b.min()
            || ((a.zeros() & b.ones()) | (a.ones() & b.zeros())) != 0;
    if (differ) possible &= ~Predicate.EQUAL;
    if ((possible & predicate.outcomes()) == 0) return false;
    return (possible & ~predicate.outcomes()) == 0 ? Boolean.TRUE : null;
  }
}
