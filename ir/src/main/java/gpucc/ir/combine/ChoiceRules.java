package gpucc.ir.combine;

import gpucc.ir.Builder;
import gpucc.ir.Constant;
import gpucc.ir.Flags;
import gpucc.ir.Folder;
import gpucc.ir.Function;
import gpucc.ir.Instruction;
import gpucc.ir.Intrinsic;
import gpucc.ir.Op;
import gpucc.ir.Predicate;
import gpucc.ir.Type;
import gpucc.ir.Value;
import gpucc.ir.analysis.Dominators;
import gpucc.ir.analysis.KnownBits;
import gpucc.ir.analysis.ValueFacts;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rules for selects, phis and conditional branches. */
final class ChoiceRules extends Rules {
  private static final int LARGEST_WEB = 32;

  private final Function function;
  private @Nullable Dominators dominators;

  ChoiceRules(Builder builder, ValueFacts facts, Function function) {
    super(builder, facts);
    this.function = function;
  }

  @Nullable Value branch(Instruction i) {
    Value condition = complement(i.operand(0));
    if (condition != null) {
      i.setOperand(0, condition);
      i.setSuccessors(i.successors().reversed());
    }
    return null;
  }

  /** An operation on a choice of two constants is a choice of two results. */
  @Nullable Value throughSelect(Instruction i) {
    if (!i.op().isPure() || i.is(Op.SELECT) || i.operandCount() > 2) return null;
    if (!(i.operand(0) instanceof Instruction choice && choice.is(Op.SELECT))) return null;
    boolean compares = i.type().isInt(1);
    boolean free = i.is(Op.TRUNC) || i.is(Op.BITCAST);
    if (!compares
        && (!choice.hasOneUse()
            || (i.type().bits() > choice.type().bits() && i.type().bits() > 32))) {
      return null;
    }
    Value[] results = new Value[2];
    for (int side = 0; side < 2; side++) {
      Value[] operands = i.operandArray();
      operands[0] = choice.operand(side + 1);
      Value folded = Folder.fold(i.op(), i.type(), i.flags(), i.detail(), operands);
      if (folded == null || !(folded instanceof Constant || free)) return null;
      results[side] = folded;
    }
    return builder.select(choice.operand(0), results[0], results[1]);
  }

  @Nullable Value select(Instruction i) {
    Value condition = i.operand(0);
    Value a = i.operand(1);
    Value b = i.operand(2);
    Value opposite = complement(condition);
    if (opposite != null) return builder.select(opposite, b, a);
    if (i.type().isInt(1)) {
      if (a.isConstant(1) || a == condition) return builder.or(condition, b);
      if (b.isConstant(0) || b == condition) return builder.and(condition, a);
      if (a.isConstant(0)) return builder.and(builder.not(condition), b);
      return b.isConstant(1) ? builder.or(builder.not(condition), a) : null;
    }
    if (a.isConstant(1) && b.isConstant(0)) return builder.zext(condition, i.type());
    if (a.isConstant(0) && b.isConstant(1)) return builder.zext(builder.not(condition), i.type());
    WithConstant step = i.type().isInt(32) && isSingleUse(a) ? match(a, Op.ADD) : null;
    if (step != null && step.value().equals(b) && step.constant() == 1) {
      // The condition can then be the carry into an addition.
      return builder.binary(Op.ADD, b, builder.zext(condition, i.type()), step.whole().flags());
    }
    if (a instanceof Instruction inner && inner.is(Op.SELECT)) {
      if (inner.operand(0) == condition) return builder.select(condition, inner.operand(1), b);
      if (inner.hasOneUse() && inner.operand(2).equals(b)) {
        return builder.select(builder.and(condition, inner.operand(0)), inner.operand(1), b);
      }
    }
    if (b instanceof Instruction inner && inner.is(Op.SELECT) && inner.operand(0) == condition) {
      return builder.select(condition, a, inner.operand(2));
    }
    if (a instanceof Instruction x
        && b instanceof Instruction y
        && x.op() == y.op()
        && x.hasOneUse()
        && y.hasOneUse()) {
      Value shared = shared(condition, x, y);
      if (shared != null) return shared;
    }
    return condition instanceof Instruction test && test.is(Op.ICMP) && ValueFacts.isTracked(i)
        ? onComparison(test, a, b)
        : null;
  }

  /** Both sides do the same with one different operand: choose the operand instead. */
  private @Nullable Value shared(Value condition, Instruction x, Instruction y) {
    int flags = x.flags() & y.flags();
    if (isExtension(x) && x.type().bits() > 32 && x.operand(0).type().equals(y.operand(0).type())) {
      return builder.emit(
          x.op(), x.type(), flags, null, builder.select(condition, x.operand(0), y.operand(0)));
    }
    if ((!x.op().isBinary() && !x.is(Op.PTRADD))
        || x.op().isIntegerDivision()
        || x.type().isFloat()) {
      return null;
    }
    if (x.operand(0).equals(y.operand(0))) {
      return builder.emit(
          x.op(),
          x.type(),
          flags,
          null,
          x.operand(0),
          builder.select(condition, x.operand(1), y.operand(1)));
    }
    if (!x.operand(1).equals(y.operand(1)) || x.is(Op.PTRADD)) return null;
    return builder.emit(
        x.op(),
        x.type(),
        flags,
        null,
        builder.select(condition, x.operand(0), y.operand(0)),
        x.operand(1));
  }

  /** {@code test ? a : b} as a minimum, a maximum or a magnitude, if the test is about a and b. */
  private @Nullable Value onComparison(Instruction test, Value a, Value b) {
    Predicate predicate = test.predicate();
    Value x = test.operand(0);
    Value y = test.operand(1);
    if (predicate.isEquality()) {
      boolean same = (a.equals(x) && b.equals(y)) || (a.equals(y) && b.equals(x));
      if (same) return predicate == Predicate.EQ ? b : a;
      return predicate == Predicate.NE ? onBit(test, a, b) : onBit(test, b, a);
    }
    if (a.type().bits() < 32 && x.type().bits() > a.type().bits()) {
      Value wideA = widened(a, test);
      Value wideB = widened(b, test);
      Value extremum = wideA == null || wideB == null ? null : onComparison(test, wideA, wideB);
      return extremum == null ? null : builder.trunc(extremum, a.type());
    }
    if (!a.equals(x) && !b.equals(x)) return null;
    Predicate keepsX = a.equals(x) ? predicate : predicate.inverse();
    Value other = a.equals(x) ? b : a;
    boolean keepsLess = (keepsX.outcomes() & Predicate.LESS) != 0;
    if (other.equals(y) || isAdjacentBound(predicate, y, other)) {
      Intrinsic signed = keepsLess ? Intrinsic.SMIN : Intrinsic.SMAX;
      return builder.intrinsic(
          predicate.isSigned() ? signed : keepsLess ? Intrinsic.UMIN : Intrinsic.UMAX, x, other);
    }
    boolean testsSign =
        predicate.isSigned()
            && (y.isConstant(0) || isAdjacentBound(predicate, y, Constant.zero(y.type())));
    if (testsSign && !keepsLess && x.equals(negation(other))) {
      return builder.intrinsic(
          Intrinsic.ABS, x, Constant.bool(((Instruction) other).has(Flags.NSW)));
    }
    return null;
  }

  /** A side of a narrow choice at the width of the test: one of its operands, or a constant. */
  private static @Nullable Value widened(Value side, Instruction test) {
    Type type = test.operand(0).type();
    if (!type.isInt()) return null;
    if (side instanceof Constant.Int bound) {
      return Constant.of(type, test.predicate().isSigned() ? bound.value() : bound.unsigned());
    }
    for (Value compared : test.operands()) {
      boolean extendsSide =
          compared instanceof Instruction wide && isExtension(wide) && wide.operand(0).equals(side);
      if (extendsSide || compared.equals(inside(side, Op.TRUNC))) return compared;
    }
    return null;
  }

  /**
   * {@code x & bit ? y ^ z : y}, the step of a CRC, masks z with the bit and needs no comparison.
   */
  private @Nullable Value onBit(Instruction test, Value ifSet, Value ifClear) {
    WithConstant bit = match(test.operand(0), Op.AND);
    if (bit == null
        || !test.operand(1).isConstant(0)
        || !test.hasOneUse()
        || !bit.whole().hasOneUse()) {
      return null;
    }
    if (!ifSet.type().isInt(32)
        || !bit.value().type().isInt(32)
        || Integer.bitCount((int) bit.constant()) != 1) {
      return null;
    }
    if (!(ifSet instanceof Instruction step
        && step.hasOneUse()
        && (step.is(Op.XOR) || step.is(Op.OR) || step.is(Op.ADD)))) {
      return null;
    }
    Value term = Folder.otherOperand(step, step.op(), ifClear);
    if (term == null) return null;
    Value mask =
        builder.ashr(
            builder.shl(bit.value(), Integer.numberOfLeadingZeros((int) bit.constant())), 31);
    return builder.binary(step.op(), ifClear, builder.and(mask, term));
  }

  /** {@code x < 5} is also {@code x <= 4}. */
  private static boolean isAdjacentBound(Predicate predicate, Value bound, Value other) {
    if (!(bound instanceof Constant.Int c) || (predicate.outcomes() & Predicate.EQUAL) != 0) {
      return false;
    }
    long adjacent = c.value() + (predicate.outcomes() == Predicate.LESS ? -1 : 1);
    return other instanceof Constant.Int d
        && d.value() == adjacent
        && predicate.test(adjacent, c.value())
        && KnownBits.constant(64, adjacent).fitsSigned(bound.type().bits());
  }

  /** The one value that a phi can have, apart from itself and from undef. */
  @Nullable Value uniqueIncoming(Instruction phi) {
    Value unique = null;
    boolean hasUndef = false;
    for (int n = 0; n < phi.operandCount(); n++) {
      Value value = phi.operand(n);
      if (value instanceof Constant.Undef) {
        hasUndef = true;
      } else if (unique == null && value != phi) {
        unique = value;
      } else if (value != phi && !value.equals(unique)) {
        return null;
      }
    }
    if (unique == null) return Constant.undef(phi.type());
    if (!hasUndef || !(unique instanceof Instruction source)) return unique;
    if (dominators == null) dominators = Dominators.of(function);
    return source.block() != phi.block() && dominators.dominates(source.block(), phi.block())
        ? unique
        : null;
  }

  @Nullable Value phi(Instruction phi) {
    Value unique = uniqueIncoming(phi);
    if (unique != null) return unique;
    if (phi.type().isInt(8)) return narrowWeb(phi, Type.I1, Op.ZEXT);
    if (phi.type().isInt(64)) {
      Value narrow = narrowWeb(phi, Type.I32, Op.ZEXT);
      return narrow != null ? narrow : narrowWeb(phi, Type.I32, Op.SEXT);
    }
    return null;
  }

  /** Phis and selects that only pass widened values around can pass the narrow ones instead. */
  private @Nullable Value narrowWeb(Instruction root, Type narrow, Op extension) {
    List<Instruction> web = new ArrayList<>(List.of(root));
    for (int n = 0; n < web.size(); n++) {
      Instruction member = web.get(n);
      for (int k = member.is(Op.SELECT) ? 1 : 0; k < member.operandCount(); k++) {
        Value input = member.operand(k);
        if (input.is(Op.PHI) || input.is(Op.SELECT)) {
          if (!web.contains(input)) web.add((Instruction) input);
          if (web.size() > LARGEST_WEB) return null;
        } else if (!isWidened(input, narrow, extension)) {
          return null;
        }
      }
    }
    List<Instruction> copies = new ArrayList<>();
    for (Instruction member : web) {
      builder.positionBefore(member);
      Value blank = Constant.undef(narrow);
      Value[] operands =
          member.is(Op.PHI) ? new Value[0] : new Value[] {member.operand(0), blank, blank};
      copies.add(builder.insert(new Instruction(member.op(), narrow, Flags.NONE, null, operands)));
    }
    for (int n = 0; n < web.size(); n++) {
      Instruction member = web.get(n);
      for (int k = member.is(Op.SELECT) ? 1 : 0; k < member.operandCount(); k++) {
        Value input = member.operand(k);
        int index = web.indexOf(input);
        Value value = index >= 0 ? copies.get(index) : builder.trunc(input, narrow);
        if (member.is(Op.PHI)) copies.get(n).addIncoming(value, member.incomingBlock(k));
        else copies.get(n).setOperand(k, value);
      }
    }
    for (int n = web.size() - 1; n > 0; n--) {
      builder.positionAfter(web.get(n));
      web.get(n).replaceUsesWith(builder.cast(extension, copies.get(n), root.type()));
    }
    builder.positionAfter(root);
    return builder.cast(extension, copies.getFirst(), root.type());
  }

  private boolean isWidened(Value value, Type narrow, Op extension) {
    if (value instanceof Constant.Undef) return true;
    if (value instanceof Constant.Int) {
      return extension == Op.ZEXT
          ? facts.of(value).fitsUnsigned(narrow.bits())
          : facts.of(value).fitsSigned(narrow.bits());
    }
    Value source = inside(value, extension);
    return source != null && source.type().equals(narrow);
  }
}
