package gpucc.ir.combine;

import gpucc.ir.Builder;
import gpucc.ir.Constant;
import gpucc.ir.Instruction;
import gpucc.ir.Op;
import gpucc.ir.Type;
import gpucc.ir.Value;
import gpucc.ir.analysis.KnownBits;
import gpucc.ir.analysis.ValueFacts;
import org.jspecify.annotations.Nullable;

/** What all groups of rules share: a builder at the instruction, known bits, and small matchers. */
abstract class Rules {
  /** {@code value op constant}, as found in the code. */
  record WithConstant(Instruction whole, Value value, long constant) {}

  final Builder builder;
  final ValueFacts facts;

  Rules(Builder builder, ValueFacts facts) {
    this.builder = builder;
    this.facts = facts;
  }

  static @Nullable WithConstant match(Value value, Op op) {
    return value instanceof Instruction i
            && i.is(op)
            && i.operand(1) instanceof Constant.Int constant
        ? new WithConstant(i, i.operand(0), constant.value())
        : null;
  }

  /** The first operand of {@code value}, if its operation is {@code op}. */
  static @Nullable Value inside(Value value, Op op) {
    return value instanceof Instruction i && i.is(op) ? i.operand(0) : null;
  }

  /** x, if the value is {@code 0 - x}. */
  static @Nullable Value negation(Value value) {
    return value instanceof Instruction i && i.is(Op.SUB) && i.operand(0).isConstant(0)
        ? i.operand(1)
        : null;
  }

  /** x, if the value is {@code x ^ -1}. */
  static @Nullable Value complement(Value value) {
    return value instanceof Instruction i && i.is(Op.XOR) && i.operand(1).isConstant(-1)
        ? i.operand(0)
        : null;
  }

  /** Whether the value dies with its one user. */
  static boolean isSingleUse(Value value) {
    return value instanceof Instruction i && i.hasOneUse();
  }

  static boolean isExtension(Value value) {
    return value.is(Op.ZEXT) || value.is(Op.SEXT);
  }

  /** Puts a commutative operation's constant on the right. */
  static void orderOperands(Instruction i) {
    Value left = i.operand(0);
    if (i.op().isCommutative() && left instanceof Constant && !(i.operand(1) instanceof Constant)) {
      i.setOperand(0, i.operand(1));
      i.setOperand(1, left);
    }
  }

  final Value binary(Op op, Value left, long right, int flags) {
    return builder.binary(op, left, Constant.of(left.type(), right), flags);
  }

  final boolean isNonNegative(Value value) {
    return facts.of(value).isNonNegative();
  }

  /** The low bits of a 64-bit shift as a 32-bit shift, if they all come from one word. */
  final @Nullable Value lowBits(Value wide, int count) {
    WithConstant shift = wide.type().isInt(64) ? match(wide, Op.LSHR) : null;
    if (shift == null || shift.constant() <= 0 || shift.constant() >= 64) return null;
    int amount = (int) shift.constant();
    if (amount == 32 || amount % 32 + count > 32) return null;
    return builder.lshr(builder.slice(shift.value(), amount & 32, Type.I32), amount % 32);
  }

  /** A simpler existing value that has the same bits where {@code mask} is set. */
  final Value demanded(Value value, long mask) {
    Value current = value;
    long ignored = ~(mask & KnownBits.lowMask(value.type().bits()));
    long carried = KnownBits.lowMask(64 - Long.numberOfLeadingZeros(~ignored));
    while (current instanceof Instruction i && i.op().isBinary() && ValueFacts.isTracked(i)) {
      Value simpler = null;
      for (int side = 0; side < 2 && simpler == null; side++) {
        KnownBits other = facts.of(i.operand(1 - side));
        boolean passes =
            switch (i.op()) {
              // The steps of a CRC must keep one source, for BitNetworks.
              case XOR -> i.hasOneUse() && (other.zeros() | ignored) == -1;
              case OR -> (other.zeros() | ignored) == -1;
              case AND -> (other.ones() | ignored) == -1;
              case ADD -> (other.zeros() | ~carried) == -1;
              default -> false;
            };
        if (passes) simpler = i.operand(side);
      }
      if (simpler == null) break;
      current = simpler;
    }
    return current;
  }
}
