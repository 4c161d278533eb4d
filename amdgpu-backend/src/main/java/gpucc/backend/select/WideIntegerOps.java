package gpucc.backend.select;

import static gpucc.backend.mir.Arg.Imm.ZERO;
import static gpucc.backend.mir.Arg.imm;

import gpucc.backend.mir.Arg;
import gpucc.ir.Constant;
import gpucc.ir.Instruction;
import gpucc.ir.Op;
import gpucc.ir.Value;
import gpucc.isa.Opcode;
import org.jspecify.annotations.Nullable;

/** Arithmetic on 64-bit integers and pointers, using what is known of their high words. */
final class WideIntegerOps {
  private static final int LARGEST_SHIFT_ADD = 4;

  /** A 64-bit value that is the full product of two words. */
  private record Product(Arg left, Arg right, boolean signed) {}

  private final Selection s;
  private final Emitter emit;
  private final Alu alu;

  WideIntegerOps(Selection selection) {
    this.s = selection;
    this.emit = selection.emit;
    this.alu = selection.alu;
  }

  Words binary(Instruction operation) {
    Value left = operation.operand(0);
    Value right = operation.operand(1);
    Words a = s.get(left);
    Words b = s.get(right);
    Words result =
        switch (operation.op()) {
          case ADD, PTRADD -> add(left, right);
          case SUB -> alu.sub(a, b);
          case MUL -> multiply(operation);
          case AND, OR, XOR -> bitwise(operation.op(), a, b);
          case SHL, LSHR, ASHR -> shift(operation.op(), a, b.low());
          default -> throw Selector.unsupported(operation);
        };
    if (operation.is(Op.PTRADD) || s.unsignedBits(operation) > 32) return result;
    return Words.of(lowWord(operation, a, b, result), ZERO);
  }

  /** The low word of a result whose high word is known to be zero. */
  private Arg lowWord(Instruction operation, Words a, Words b, Words wide) {
    return switch (operation.op()) {
      case ADD -> alu.add(a.low(), b.low());
      case SUB -> alu.sub(a.low(), b.low());
      case SHL ->
          s.unsignedBits(operation.operand(1)) <= 5 || isBelow32(b.low())
              ? alu.shl(a.low(), b.low())
              : wide.low();
      case MUL ->
          s.unsignedBits(operation.operand(0)) <= 24 && s.unsignedBits(operation.operand(1)) <= 24
              ? emit.either(Opcode.S_MUL_I32, Opcode.V_MUL_U32_U24, a.low(), b.low())
              : alu.mul(a.low(), b.low());
      default -> wide.low();
    };
  }

  private static boolean isBelow32(Arg amount) {
    return amount instanceof Arg.Imm constant && constant.bits() >= 0 && constant.bits() < 32;
  }

  private Words add(Value left, Value right) {
    Words a = s.get(left);
    Words b = s.get(right);
    if (a.isScalar() && b.isScalar()) return alu.add(a, b);
    Words fused = addFused(right, a);
    if (fused == null) fused = addFused(left, b);
    return fused != null ? fused : alu.add(a, b);
  }

  /** A sum with a product or a shift in one instruction, which is how most addresses are made. */
  private @Nullable Words addFused(Value term, Words addend) {
    if (!(term instanceof Instruction it) || s.get(term).isScalar()) return null;
    Product product = product(it);
    if (product != null) {
      return alu.multiplyAdd(product.left(), product.right(), addend, product.signed());
    }
    if (s.foldable(it, Op.MUL) != null) {
      return multiplyAdd(s.get(it.operand(0)), s.get(it.operand(1)), addend);
    }
    if (it.is(Op.SHL)
        && it.operand(1) instanceof Constant.Int amount
        && amount.unsigned() <= LARGEST_SHIFT_ADD
        && s.target.has(Opcode.V_LSHL_ADD_U64)) {
      Arg shift = imm((int) amount.value());
      return Words.of(
          emit.valu(Opcode.V_LSHL_ADD_U64, s.tuple(it.operand(0)), shift, emit.tuple(addend)));
    }
    return null;
  }

  private @Nullable Product product(Instruction it) {
    if (it.is(Op.SEXT) && it.operand(0).type().bits() == 32) {
      return new Product(s.word(it), imm(1), true);
    }
    if (!it.is(Op.MUL) && !it.is(Op.SHL)) return null;
    Value left = it.operand(0);
    Value right = it.operand(1);
    if (it.is(Op.SHL)) {
      if (!(right instanceof Constant.Int amount) || amount.unsigned() > 30) return null;
      right = Constant.i64(1L << amount.value());
    }
    if (s.unsignedBits(left) <= 32 && s.unsignedBits(right) <= 32) {
      return new Product(s.word(left), s.word(right), false);
    }
    if (s.signedBits(left) <= 32 && s.signedBits(right) <= 32) {
      return new Product(s.word(left), s.word(right), true);
    }
    return null;
  }

  private Words multiply(Instruction operation) {
    Words a = s.get(operation.operand(0));
    Words b = s.get(operation.operand(1));
    Product product = product(operation);
    if (product != null && onlyHighWordIsUsed(operation)) {
      Arg high = alu.mulHigh(product.left(), product.right(), product.signed());
      return Words.of(alu.mul(product.left(), product.right()), high);
    }
    if (product != null) {
      return alu.multiplyAdd(product.left(), product.right(), Words.constant(0), product.signed());
    }
    if (a.isScalar() && b.isScalar() && s.target.has(Opcode.S_MUL_U64)) {
      return Words.of(emit.salu(Opcode.S_MUL_U64, emit.tuple(a), emit.tuple(b)));
    }
    return multiplyAdd(a, b, Words.constant(0));
  }

  private Words multiplyAdd(Words a, Words b, Words addend) {
    Words low = alu.multiplyAdd(a.low(), b.low(), addend, false);
    Arg first = alu.mul(a.low(), b.high());
    Arg second = alu.mul(a.high(), b.low());
    boolean three = low.high().isVector() && !Alu.is(first, 0) && !Alu.is(second, 0);
    if (three && emit.fitsBus(Opcode.V_ADD3_U32, low.high(), first, second)) {
      return Words.of(low.low(), emit.valu(Opcode.V_ADD3_U32, low.high(), first, second));
    }
    return Words.of(low.low(), alu.add(alu.add(first, second), low.high()));
  }

  private static boolean onlyHighWordIsUsed(Instruction product) {
    for (Instruction user : product.users()) {
      boolean right = user.is(Op.LSHR) || user.is(Op.ASHR);
      if (!right || !(user.operand(1) instanceof Constant.Int amount) || amount.value() < 32) {
        return false;
      }
    }
    return true;
  }

  Words bitwise(Op op, Words a, Words b) {
    boolean whole = a.joined() != null && b.joined() != null && !(b.joined() instanceof Arg.Imm);
    if (whole && a.isScalar() && b.isScalar()) {
      Opcode opcode =
          op == Op.AND ? Opcode.S_AND_B64 : op == Op.OR ? Opcode.S_OR_B64 : Opcode.S_XOR_B64;
      return Words.of(emit.salu(opcode, emit.tuple(a), emit.tuple(b)));
    }
    Arg[] words = new Arg[2];
    for (int i = 0; i < 2; i++) {
      words[i] =
          switch (op) {
            case AND -> alu.and(a.get(i), b.get(i));
            case OR -> alu.or(a.get(i), b.get(i));
            default -> alu.xor(a.get(i), b.get(i));
          };
    }
    return Words.of(words);
  }

  Words shift(Op op, Words value, Arg amount) {
    boolean signed = op == Op.ASHR;
    if (amount instanceof Arg.Imm constant && (constant.bits() & 63) >= 32) {
      Arg rest = imm((int) constant.bits() & 31);
      if (op == Op.SHL) return Words.of(ZERO, alu.shl(value.low(), rest));
      Arg fill = signed ? alu.shr(value.high(), imm(31), true) : ZERO;
      return Words.of(alu.shr(value.high(), rest, signed), fill);
    }
    if (isBelow32(amount) && op != Op.SHL && Alu.is(value.high(), 0)) {
      return Words.of(alu.shr(value.low(), amount, false), ZERO);
    }
    Arg source = emit.tuple(value);
    return Words.of(
        switch (op) {
          case SHL -> alu.shift(Opcode.S_LSHL_B64, Opcode.V_LSHLREV_B64, source, amount);
          case LSHR -> alu.shift(Opcode.S_LSHR_B64, Opcode.V_LSHRREV_B64, source, amount);
          default -> alu.shift(Opcode.S_ASHR_I64, Opcode.V_ASHRREV_I64, source, amount);
        });
  }
}
