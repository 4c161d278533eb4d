package gpucc.backend.select;

import static gpucc.backend.mir.Arg.Imm.ZERO;
import static gpucc.backend.mir.Arg.imm;

import gpucc.backend.mir.Arg;
import gpucc.ir.Constant;
import gpucc.ir.Instruction;
import gpucc.ir.Intrinsic;
import gpucc.ir.Op;
import gpucc.ir.Value;
import gpucc.isa.Opcode;
import org.jspecify.annotations.Nullable;

/** Arithmetic on integers and pointers of 8 to 32 bits, with the three-operand forms. */
final class IntegerOps {
  private static final Opcode[] SCALAR_SHIFT_ADD = {
    Opcode.S_LSHL1_ADD_U32, Opcode.S_LSHL2_ADD_U32, Opcode.S_LSHL3_ADD_U32, Opcode.S_LSHL4_ADD_U32
  };

  private final Selection s;
  private final Emitter emit;
  private final Alu alu;

  IntegerOps(Selection selection) {
    this.s = selection;
    this.emit = selection.emit;
    this.alu = selection.alu;
  }

  Arg binary(Instruction operation) {
    Arg fused = HalfPairs.select(s, operation);
    if (fused == null) fused = BitwiseTrees.select(s, operation);
    if (fused == null) fused = accumulate(operation, operation.operand(0), operation.operand(1));
    if (fused == null && operation.is(Op.ADD)) {
      fused = accumulate(operation, operation.operand(1), operation.operand(0));
    }
    if (fused == null) fused = fuse(operation, operation.operand(0), operation.operand(1));
    if (fused == null && (operation.op().isCommutative() || operation.is(Op.PTRADD))) {
      fused = fuse(operation, operation.operand(1), operation.operand(0));
    }
    if (fused == null) return plain(operation);
    s.markFused(operation);
    return fused;
  }

  private Arg plain(Instruction operation) {
    Value left = operation.operand(0);
    Value right = operation.operand(1);
    Arg a = s.word(left);
    Arg b = s.word(right);
    return switch (operation.op()) {
      case ADD, PTRADD -> alu.add(a, b);
      case SUB -> alu.sub(a, b);
      case MUL -> multiply(left, right);
      case AND -> {
        if (s.isExtended(left, false) || s.isExtended(right, false) || isNonNegative(right)) {
          s.setExtended(operation, false);
        }
        yield alu.and(a, b);
      }
      case OR -> alu.or(a, b);
      case XOR -> alu.xor(a, b);
      case SHL -> alu.shl(a, b);
      case LSHR, ASHR -> shiftRight(operation, operation.is(Op.ASHR));
      default -> throw Selector.unsupported(operation);
    };
  }

  private static boolean isNonNegative(Value value) {
    return value instanceof Constant.Int constant && constant.value() >= 0;
  }

  private Arg shiftRight(Instruction shift, boolean signed) {
    s.setExtended(shift, signed);
    Value value = shift.operand(0);
    int bits = shift.type().bits();
    if (shift.operand(1) instanceof Constant.Int amount && amount.unsigned() < bits) {
      int offset = (int) amount.unsigned();
      return alu.field(s.word(value), offset, bits - offset, signed);
    }
    return alu.shr(s.extended(value, signed), s.word(shift.operand(1)), signed);
  }

  private Arg multiply(Value left, Value right) {
    Arg a = s.word(left);
    Arg b = s.word(right);
    if (b instanceof Arg.Imm factor && Integer.bitCount((int) factor.bits()) == 1) {
      return alu.shl(a, imm(Integer.numberOfTrailingZeros((int) factor.bits())));
    }
    if (!a.isVector() && !b.isVector()) return alu.mul(a, b);
    if (fits24(left, right, false)) return emit.commutative(Opcode.V_MUL_U32_U24, a, b);
    if (fits24(left, right, true)) return emit.commutative(Opcode.V_MUL_I32_I24, a, b);
    if (b instanceof Arg.Imm factor && Integer.bitCount((int) factor.bits() - 1) == 1) {
      Arg shift = imm(Integer.numberOfTrailingZeros((int) factor.bits() - 1));
      if (s.target.has(Opcode.V_LSHL_ADD_U32)) return emit.valu(Opcode.V_LSHL_ADD_U32, a, shift, a);
    }
    return alu.mul(a, b);
  }

  private boolean fits24(Value left, Value right, boolean signed) {
    if (left.type().bits() <= 16) return true;
    return signed
        ? s.signedBits(left) <= 24 && s.signedBits(right) <= 24
        : s.unsignedBits(left) <= 24 && s.unsignedBits(right) <= 24;
  }

  /** One instruction for an operation and the one that computes its operand {@code first}. */
  private @Nullable Arg fuse(Instruction outer, Value first, Value other) {
    Instruction inner = foldable(first);
    if (inner == null) return null;
    Arg field = outer.type().bits() == 32 ? bitField(outer, inner, other) : null;
    if (field != null) return field;
    return fuse(outer.is(Op.PTRADD) ? Op.ADD : outer.op(), inner, s.word(other));
  }

  private static boolean isLowMask(int bits) {
    return bits > 0 && (bits & (bits + 1)) == 0;
  }

  /** Adds a count of bits, or adds or subtracts a condition as a carry, in one instruction. */
  private @Nullable Arg accumulate(Instruction operation, Value total, Value term) {
    boolean adds = operation.is(Op.ADD);
    if (!(adds || operation.is(Op.SUB)) || !s.word(term).isVector()) return null;
    Instruction flag = s.foldable(term, Op.ZEXT);
    if (flag != null && flag.operand(0).type().isInt(1) && s.word(total).isVector()) {
      Opcode opcode = adds ? Opcode.V_ADDC_CO_U32 : Opcode.V_SUBBREV_CO_U32;
      return emit.valu(opcode, ZERO, s.word(total), s.tuple(flag.operand(0)));
    }
    Instruction narrowed = s.foldable(term, Op.TRUNC);
    Instruction count = s.foldable(narrowed == null ? term : narrowed.operand(0), Op.INTRINSIC);
    if (!adds || count == null || !count.is(Intrinsic.CTPOP) || count.type().bits() < 32) {
      return null;
    }
    Arg sum = s.word(total);
    for (Arg word : s.get(count.operand(0)).toArray()) {
      sum = emit.valu(Opcode.V_BCNT_U32_B32, word, sum);
    }
    return sum;
  }

  /** A machine operand plus an IR value. */
  Arg add(Arg base, Value term) {
    Instruction inner = foldable(term);
    Arg fused = inner == null ? null : fuse(Op.ADD, inner, base);
    return fused != null ? fused : alu.add(base, s.word(term));
  }

  private @Nullable Instruction foldable(Value value) {
    if (!(value instanceof Instruction it) || !(it.op().isBinary() || it.is(Op.PTRADD))) {
      return null;
    }
    return s.foldable(it, it.op());
  }

  private @Nullable Arg fuse(Op op, Instruction inner, Arg c) {
    if (Alu.is(c, 0)) return null;
    Arg a = s.word(inner.operand(0));
    Arg b = s.word(inner.operand(1));

    if (!s.word(inner).isVector() && !c.isVector()) return fuseScalar(op, inner.op(), a, b, c);
    if (Alu.is(a, 0) && inner.is(Op.PTRADD)) return null;
    Opcode opcode = threeOperand(op, inner);
    if (opcode == null && op == Op.ADD && inner.is(Op.MUL)) return multiplyAdd(a, b, c);
    if (opcode != null) return emit.fitsBus(opcode, a, b, c) ? emit.valu(opcode, a, b, c) : null;
    if (op == Op.AND
        && inner.is(Op.LSHR)
        && inner.type().isInt(32)
        && c instanceof Arg.Imm mask
        && isLowMask((int) mask.bits())
        && emit.fitsBus(Opcode.V_BFE_U32, a, b)) {
      return emit.valu(Opcode.V_BFE_U32, a, b, imm(Integer.bitCount((int) mask.bits())));
    }
    return null;
  }

  /** The low word of a 64-bit multiply-add, which is no slower than a 32-bit multiply. */
  private @Nullable Arg multiplyAdd(Arg a, Arg b, Arg c) {
    if (emit.fitsBus(Opcode.V_MAD_U32, a, b, c)) return emit.valu(Opcode.V_MAD_U32, a, b, c);
    boolean shifts = b instanceof Arg.Imm factor && Integer.bitCount((int) factor.bits() & -2) == 1;
    if (shifts
        || (!a.isVector() && !b.isVector())
        || !emit.fitsBus(Opcode.V_MAD_U64_U32, a, b, c)) {
      return null;
    }
    Arg addend =
        c instanceof Arg.Imm constant
            ? new Arg.Imm(constant.bits(), 2)
            : emit.tuple(Words.of(c, new Arg.Undef(1)));
    return emit.valu(Opcode.V_MAD_U64_U32, a, b, addend).word(0);
  }

  private @Nullable Opcode threeOperand(Op outer, Instruction inner) {
    boolean sum = inner.is(Op.ADD) || inner.is(Op.PTRADD);
    return switch (outer) {
      case ADD -> {
        if (sum) yield Opcode.V_ADD3_U32;
        if (inner.is(Op.SHL)) yield Opcode.V_LSHL_ADD_U32;
        if (inner.is(Op.XOR)) yield Opcode.V_XAD_U32;
        if (!inner.is(Op.MUL)) yield null;
        if (fits24(inner.operand(0), inner.operand(1), false)) yield Opcode.V_MAD_U32_U24;
        yield fits24(inner.operand(0), inner.operand(1), true) ? Opcode.V_MAD_I32_I24 : null;
      }
      case OR -> {
        if (inner.is(Op.SHL)) yield Opcode.V_LSHL_OR_B32;
        yield inner.is(Op.AND) ? Opcode.V_AND_OR_B32 : inner.is(Op.OR) ? Opcode.V_OR3_B32 : null;
      }
      case SHL -> sum ? Opcode.V_ADD_LSHL_U32 : null;
      case XOR -> inner.is(Op.XOR) ? Opcode.V_XOR3_B32 : null;
      default -> null;
    };
  }

  private @Nullable Arg fuseScalar(Op outer, Op inner, Arg a, Arg b, Arg c) {
    if (!(b instanceof Arg.Imm constant)) return null;
    long bits = constant.bits();
    if (outer == Op.ADD && inner == Op.SHL && bits >= 1 && bits <= SCALAR_SHIFT_ADD.length) {
      Opcode opcode = SCALAR_SHIFT_ADD[(int) bits - 1];
      return s.target.has(opcode) && !Alu.is(c, 0) ? emit.salu(opcode, a, c) : null;
    }
    if (inner != Op.XOR || bits != -1) return null;
    if (outer == Op.AND) return emit.salu(Opcode.S_ANDN2_B32, c, a);
    return outer == Op.OR ? emit.salu(Opcode.S_ORN2_B32, c, a) : null;
  }

  /** A shift and a mask, or two shifts, that pick a field. */
  private @Nullable Arg bitField(Instruction outer, Instruction inner, Value other) {
    if (!(other instanceof Constant.Int second)
        || !(inner.operand(1) instanceof Constant.Int first)) {
      return null;
    }
    if (first.unsigned() >= 32) return null;
    int shift = (int) first.value();
    int constant = (int) second.value();
    if (outer.is(Op.AND) && inner.is(Op.LSHR) && isLowMask(constant)) {
      return alu.field(s.word(inner.operand(0)), shift, Integer.bitCount(constant), false);
    }
    boolean right = outer.is(Op.LSHR) || outer.is(Op.ASHR);
    if (right && inner.is(Op.SHL) && constant >= shift && constant < 32) {
      return alu.field(
          s.word(inner.operand(0)), constant - shift, 32 - constant, outer.is(Op.ASHR));
    }
    return null;
  }
}
