package gpucc.ir;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds an existing value or a constant that an operation is equal to. It creates no instructions;
 * rules that do belong to the optimiser.
 */
public final class Folder {
  /** How far to look through a chain of insertions, so that long ones stay linear. */
  private static final int CHAIN_LIMIT = 64;

  private Folder() {}

  public static @Nullable Value fold(Instruction i) {
    return fold(i.op(), i.type(), i.flags(), i.detail(), i.operandArray());
  }

  public static @Nullable Value fold(
      Op op, Type type, int flags, @Nullable Detail detail, Value... operands) {
    if (operands.length == 0) return null;
    Value first = operands[0];
    if (op.isCast()) return cast(op, type, first);
    if (op.isBinary()) {
      return type.isVector() ? null : binary(op, flags, defined(first), defined(operands[1]));
    }
    if (detail instanceof Predicate predicate) {
      return type.isVector() ? null : compare(predicate, defined(first), defined(operands[1]));
    }
    if (detail instanceof Intrinsic intrinsic) {
      return intrinsic.isAssembly() ? null : intrinsic(intrinsic, type, operands);
    }
    if (detail instanceof Indices path) {
      if (op == Op.EXTRACTVALUE) return extractValue(first, path);
      return op == Op.INSERTVALUE && path.size() == 1
          ? insert(first, operands[1], path.get(0))
          : null;
    }
    return switch (op) {
      case FNEG -> negated(first);
      case SELECT -> select(first, operands[1], operands[2]);
      case FREEZE -> first instanceof Constant || first.is(Op.FREEZE) ? defined(first) : null;
      case PTRADD -> operands[1].isConstant(0) ? first : null;
      case EXTRACTELEMENT ->
          operands[1] instanceof Constant.Int lane ? extractElement(first, lane.unsigned()) : null;
      case INSERTELEMENT ->
          operands[2] instanceof Constant.Int lane
              ? insert(first, operands[1], lane.unsigned())
              : null;
      default -> null;
    };
  }

  /** Undef may be anything, so it may be zero. */
  private static Value defined(Value value) {
    return value instanceof Constant.Undef ? Constant.zero(value.type()) : value;
  }

  private static @Nullable Value binary(Op op, int flags, Value left, Value right) {
    if (left instanceof Constant a && right instanceof Constant b) {
      return Arithmetic.binary(op, a, b);
    }
    if (op.isCommutative() && left instanceof Constant) return binary(op, flags, right, left);
    if (right instanceof Constant.Fp number) return floatIdentity(op, flags, left, number);
    Type type = left.type();
    if (!type.isInt()) return null;
    boolean zero = right instanceof Constant constant && constant.isZero();
    return switch (op) {
      case ADD ->
          zero
              ? left
              : left instanceof Instruction d && d.is(Op.SUB) && d.operand(1).equals(right)
                  ? d.operand(0)
                  : null;
      case SUB ->
          zero
              ? left
              : left.equals(right) ? Constant.zero(type) : otherOperand(left, Op.ADD, right);
      case MUL -> zero ? right : right.isConstant(1) ? left : null;
      case UDIV, SDIV -> right.isConstant(1) ? left : null;
      case UREM, SREM -> right.isConstant(1) ? Constant.zero(type) : null;
      case SHL, LSHR, ASHR -> {
        if (zero || left.isConstant(0)) yield left;
        boolean tooFar =
            right instanceof Constant.Int n && Long.compareUnsigned(n.unsigned(), type.bits()) >= 0;
        yield tooFar && op != Op.ASHR ? Constant.zero(type) : null;
      }
      case AND -> zero ? right : right.isConstant(-1) ? left : absorbed(op, left, right);
      case OR -> zero ? left : right.isConstant(-1) ? right : absorbed(op, left, right);
      case XOR ->
          zero
              ? left
              : left.equals(right) ? Constant.zero(type) : otherOperand(left, Op.XOR, right);
      default -> null;
    };
  }

  private static @Nullable Value absorbed(Op op, Value left, Value right) {
    Op dual = op == Op.AND ? Op.OR : Op.AND;
    if (left.equals(right)
        || otherOperand(left, op, right) != null
        || otherOperand(right, dual, left) != null) {
      return left;
    }
    if (otherOperand(right, op, left) != null || otherOperand(left, dual, right) != null) {
      return right;
    }
    Value mask = otherOperand(left, Op.XOR, right);
    if (mask == null) mask = otherOperand(right, Op.XOR, left);
    return mask != null && mask.isConstant(-1)
        ? Constant.of(left.type(), op == Op.AND ? 0 : -1)
        : null;
  }

  /** If {@code value} is {@code x op known} in either order, x. */
  public static @Nullable Value otherOperand(Value value, Op op, Value known) {
    if (!(value instanceof Instruction i && i.is(op))) return null;
    return i.operand(1).equals(known)
        ? i.operand(0)
        : i.operand(0).equals(known) ? i.operand(1) : null;
  }

  private static @Nullable Value floatIdentity(Op op, int flags, Value left, Constant.Fp right) {
    boolean anyZero = (flags & Flags.NSZ) != 0;
    if (right.value() == 1) return op == Op.FMUL || op == Op.FDIV ? left : null;
    if (right.value() != 0) return null;
    if (op == Op.FADD && (anyZero || !right.isZero())) return left;
    if (op == Op.FSUB && (anyZero || right.isZero())) return left;
    return op == Op.FMUL && anyZero && (flags & Flags.NNAN) != 0 ? right : null;
  }

  private static @Nullable Value negated(Value value) {
    if (value instanceof Constant.Fp number) {
      return Constant.fpBits(number.type(), number.bits() ^ 1L << (number.type().bits() - 1));
    }
    return value instanceof Instruction inner && inner.is(Op.FNEG) ? inner.operand(0) : null;
  }

  private static @Nullable Value compare(Predicate predicate, Value left, Value right) {
    if (predicate == Predicate.FTRUE || predicate == Predicate.FFALSE) {
      return Constant.bool(predicate == Predicate.FTRUE);
    }
    if (left instanceof Constant.Fp a && right instanceof Constant.Fp b) {
      return Constant.bool(predicate.testFloats(a.value(), b.value()));
    }
    if (left instanceof Constant.Int a && right instanceof Constant.Int b) {
      return Constant.bool(predicate.test(a.value(), b.value()));
    }
    if (predicate.isFloat()) return null;
    if (left.equals(right)) return Constant.bool(predicate.test(0, 0));
    if (left.type().isInt(1)
        && predicate.isEquality()
        && right.isConstant(predicate == Predicate.EQ ? 1 : 0)) {
      return left;
    }
    return null;
  }

  private static @Nullable Value select(Value condition, Value ifTrue, Value ifFalse) {
    if (condition instanceof Constant.Int flag) return flag.isZero() ? ifFalse : ifTrue;
    if (ifTrue.equals(ifFalse) || ifFalse instanceof Constant.Undef) return ifTrue;
    if (ifTrue instanceof Constant.Undef || condition instanceof Constant.Undef) return ifFalse;
    return ifTrue.type().isInt(1) && ifTrue.isConstant(1) && ifFalse.isConstant(0)
        ? condition
        : null;
  }

  private static @Nullable Value cast(Op op, Type type, Value source) {
    if (source.type().equals(type)) return source;
    if (source instanceof Constant.Undef && op != Op.ZEXT && op != Op.SEXT) {
      return Constant.undef(type);
    }
    if (defined(source) instanceof Constant constant) return Arithmetic.cast(op, constant, type);
    if (!(source instanceof Instruction inner
        && inner.op().isCast()
        && inner.operand(0).type().equals(type))) {
      return null;
    }
    boolean undoes =
        switch (op) {
          case TRUNC -> inner.is(Op.ZEXT) || inner.is(Op.SEXT);
          case ZEXT -> inner.is(Op.TRUNC) && inner.has(Flags.NUW);
          case SEXT -> inner.is(Op.TRUNC) && inner.has(Flags.NSW);
          case FPTRUNC -> inner.is(Op.FPEXT);
          case BITCAST, ADDRSPACECAST -> inner.is(op);
          case INTTOPTR -> inner.is(Op.PTRTOINT) && source.type().bits() >= type.bits();
          case PTRTOINT -> inner.is(Op.INTTOPTR) && source.type().bits() >= type.bits();
          default -> false;
        };
    return undoes ? inner.operand(0) : null;
  }

  private static @Nullable Value intrinsic(Intrinsic intrinsic, Type type, Value[] operands) {
    if (intrinsic == Intrinsic.EXPECT) return operands[0];
    boolean broadcast =
        intrinsic == Intrinsic.AMDGCN_READFIRSTLANE || intrinsic == Intrinsic.AMDGCN_READLANE;
    if (broadcast && operands[0] instanceof Constant) return operands[0];
    boolean choice =
        intrinsic.compareTo(Intrinsic.SMIN) >= 0 && intrinsic.compareTo(Intrinsic.UMAX) <= 0;
    if (choice && operands[0].equals(operands[1])) return operands[0];
    return Arithmetic.intrinsic(intrinsic, type, operands);
  }

  private static @Nullable Value extractElement(Value vector, long lane) {
    if (lane < 0 || lane >= vector.type().memberCount()) {
      return Constant.undef(vector.type().scalar());
    }
    Value current = vector;
    for (int step = 0; step < CHAIN_LIMIT; step++) {
      if (current instanceof Constant constant) return constant.member((int) lane);
      if (!(current instanceof Instruction i
          && i.is(Op.INSERTELEMENT)
          && i.operand(2) instanceof Constant.Int at)) {
        break;
      }
      if (at.unsigned() == lane) return i.operand(1);
      current = i.operand(0);
    }
    return null;
  }

  private static @Nullable Value extractValue(Value aggregate, Indices path) {
    Value current = aggregate;
    for (int step = 0; step < CHAIN_LIMIT; step++) {
      if (current instanceof Constant constant) {
        Constant member = constant;
        for (int i = 0; i < path.size(); i++) member = member.member(path.get(i));
        return member;
      }
      if (!(current instanceof Instruction insertion && insertion.is(Op.INSERTVALUE))) break;
      if (insertion.indices().equals(path)) return insertion.operand(1);
      if (insertion.indices().get(0) == path.get(0)) break;
      current = insertion.operand(0);
    }
    return null;
  }

  private static @Nullable Value insert(Value whole, Value member, long index) {
    Type type = whole.type();
    if (index < 0 || index >= type.memberCount()) return Constant.undef(type);
    if (!(whole instanceof Constant old && member instanceof Constant fresh)
        || type.memberCount() > CHAIN_LIMIT) {
      return null;
    }
    List<Constant> members = new ArrayList<>();
    for (int i = 0; i < type.memberCount(); i++) members.add(i == index ? fresh : old.member(i));
    return Constant.aggregate(type, members);
  }
}
