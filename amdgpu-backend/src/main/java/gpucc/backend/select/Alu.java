package gpucc.backend.select;

import static gpucc.backend.mir.Arg.Imm.ZERO;
import static gpucc.backend.mir.Arg.imm;

import gpucc.backend.mir.Arg;
import gpucc.backend.mir.Inst;
import gpucc.isa.Modifiers;
import gpucc.isa.Opcode;
import gpucc.isa.OperandType;
import gpucc.isa.Target;

/** Integer operations on machine operands: folded if constant, scalar if they can be. */
final class Alu {
  private final Emitter emit;
  private final Target target;

  Alu(Emitter emit, Target target) {
    this.emit = emit;
    this.target = target;
  }

  static boolean is(Arg arg, long value) {
    return arg instanceof Arg.Imm imm && imm.bits() == value;
  }

  Arg add(Arg a, Arg b) {
    if (a instanceof Arg.Imm x && b instanceof Arg.Imm y) return imm((int) (x.bits() + y.bits()));
    if (is(a, 0) || is(b, 0)) return is(a, 0) ? b : a;
    Opcode vector = target.has(Opcode.V_ADD_U32) ? Opcode.V_ADD_U32 : Opcode.V_ADD_CO_U32;
    return emit.either(Opcode.S_ADD_I32, vector, a, b);
  }

  Arg sub(Arg a, Arg b) {
    if (b instanceof Arg.Imm y) return add(a, imm((int) -y.bits()));
    if (!a.isVector() && !b.isVector()) return emit.salu(Opcode.S_SUB_I32, a, b);
    if (!target.has(Opcode.V_SUB_U32)) return emit.valu(Opcode.V_SUB_CO_U32, a, b);
    return b.isVector() ? emit.valu(Opcode.V_SUB_U32, a, b) : emit.valu(Opcode.V_SUBREV_U32, b, a);
  }

  Arg mul(Arg a, Arg b) {
    if (is(a, 0) || is(b, 0)) return ZERO;
    if (is(a, 1) || is(b, 1)) return is(a, 1) ? b : a;
    return emit.either(Opcode.S_MUL_I32, Opcode.V_MUL_LO_U32, a, b);
  }

  Arg mulHigh(Arg a, Arg b, boolean signed) {
    Arg product =
        signed
            ? emit.either(Opcode.S_MUL_HI_I32, Opcode.V_MUL_HI_I32, a, b)
            : emit.either(Opcode.S_MUL_HI_U32, Opcode.V_MUL_HI_U32, a, b);
    return a.isVector() || b.isVector() ? product : emit.scalar(product);
  }

  Arg and(Arg a, Arg b) {
    if (a instanceof Arg.Imm x && b instanceof Arg.Imm y) return imm((int) (x.bits() & y.bits()));
    if (is(a, 0) || is(b, -1)) return a;
    if (is(b, 0) || is(a, -1)) return b;
    return emit.either(Opcode.S_AND_B32, Opcode.V_AND_B32, a, b);
  }

  Arg or(Arg a, Arg b) {
    if (a instanceof Arg.Imm x && b instanceof Arg.Imm y) return imm((int) (x.bits() | y.bits()));
    if (is(b, 0) || is(a, -1)) return a;
    if (is(a, 0) || is(b, -1)) return b;
    return emit.either(Opcode.S_OR_B32, Opcode.V_OR_B32, a, b);
  }

  Arg xor(Arg a, Arg b) {
    if (a instanceof Arg.Imm x && b instanceof Arg.Imm y) return imm((int) (x.bits() ^ y.bits()));
    if (is(a, 0) || is(b, 0)) return is(a, 0) ? b : a;
    return emit.either(Opcode.S_XOR_B32, Opcode.V_XOR_B32, a, b);
  }

  Arg shl(Arg value, Arg amount) {
    if (value instanceof Arg.Imm x && amount instanceof Arg.Imm y) {
      return imm((int) x.bits() << (int) y.bits());
    }
    return shift(Opcode.S_LSHL_B32, Opcode.V_LSHLREV_B32, value, amount);
  }

  Arg shr(Arg value, Arg amount, boolean signed) {
    if (value instanceof Arg.Imm x && amount instanceof Arg.Imm y) {
      return imm(signed ? (int) x.bits() >> (int) y.bits() : (int) x.bits() >>> (int) y.bits());
    }
    return signed
        ? shift(Opcode.S_ASHR_I32, Opcode.V_ASHRREV_I32, value, amount)
        : shift(Opcode.S_LSHR_B32, Opcode.V_LSHRREV_B32, value, amount);
  }

  /** A shift of one or two words; the vector forms take the amount first. */
  Arg shift(Opcode scalar, Opcode vector, Arg value, Arg amount) {
    if (is(amount, 0)) return value;
    if (!value.isVector() && !amount.isVector()) return emit.salu(scalar, value, amount);
    return emit.valu(vector, amount, value);
  }

  Arg unary(Opcode scalar, Opcode vector, Arg value) {
    return value.isVector() ? emit.valu(vector, value) : emit.salu(scalar, value);
  }

  /** A field of bits, extended to a word. */
  Arg field(Arg value, int offset, int width, boolean signed) {
    if (offset + width >= 32) return shr(value, imm(offset), signed);
    if (value instanceof Arg.Imm) {
      return shr(shl(value, imm(32 - offset - width)), imm(32 - width), signed);
    }
    if (offset == 0 && !signed) return and(value, imm((1 << width) - 1));
    if (value.isVector()) {
      return emit.valu(
          signed ? Opcode.V_BFE_I32 : Opcode.V_BFE_U32, value, imm(offset), imm(width));
    }
    return emit.salu(
        signed ? Opcode.S_BFE_I32 : Opcode.S_BFE_U32, value, imm(width << 16 | offset));
  }

  /** The bits of {@code set} where the mask is one, and those of {@code clear} elsewhere. */
  Arg blend(int mask, Arg set, Arg clear) {
    if (clear instanceof Arg.Undef) return set;
    boolean constant = set instanceof Arg.Imm || clear instanceof Arg.Imm;
    if (constant || (!set.isVector() && !clear.isVector())) {
      return or(and(set, imm(mask)), and(clear, imm(~mask)));
    }
    return emit.valu(Opcode.V_BFI_B32, imm(mask), set, clear);
  }

  /** The low word of {@code high:low >> amount}, for an amount that is taken modulo 32. */
  Arg funnelRight(Arg high, Arg low, Arg amount) {
    if (high.isVector() || low.isVector() || amount.isVector()) {
      return emit.valu(Opcode.V_ALIGNBIT_B32, high, low, amount);
    }
    return emit.salu(Opcode.S_LSHR_B64, emit.tuple(Words.of(low, high)), and(amount, imm(31)))
        .word(0);
  }

  Words extend(Arg low, boolean signed) {
    return Words.of(low, signed ? shr(low, imm(31), true) : ZERO);
  }

  Words add(Words a, Words b) {
    if (a.joined() instanceof Arg.Imm x && b.joined() instanceof Arg.Imm y) {
      return Words.constant(x.bits() + y.bits());
    }
    if (is(b.low(), 0)) return Words.of(a.low(), add(a.high(), b.high()));
    if (is(a.low(), 0)) return Words.of(b.low(), add(a.high(), b.high()));
    if (a.isScalar() && b.isScalar()) {
      if (target.has(Opcode.S_ADD_U64) && a.joined() != null && b.joined() != null) {
        return Words.of(emit.salu(Opcode.S_ADD_U64, emit.tuple(a), emit.tuple(b)));
      }
      return Words.of(emit.wideAdd(a, b));
    }
    if (target.has(Opcode.V_LSHL_ADD_U64)) {
      // These chips multiply at full rate, and a product needs no register for a high word of zero.
      if (is(b.high(), 0) && b.low().isVector()) return multiplyAdd(b.low(), imm(1), a, false);
      if (is(a.high(), 0) && a.low().isVector()) return multiplyAdd(a.low(), imm(1), b, false);
      return Words.of(emit.valu(Opcode.V_LSHL_ADD_U64, emit.tuple(a), ZERO, emit.tuple(b)));
    }
    return b.isScalar()
        ? vectorChain(Opcode.V_ADD_CO_U32, Opcode.V_ADDC_CO_U32, b, a)
        : vectorChain(Opcode.V_ADD_CO_U32, Opcode.V_ADDC_CO_U32, a, b);
  }

  Words sub(Words a, Words b) {
    if (b.joined() instanceof Arg.Imm y) return add(a, Words.constant(-y.bits()));
    if (a.isScalar() && b.isScalar()) {
      return Words.of(
          emit.salu(Opcode.S_SUB_U32, a.low(), b.low()),
          emit.salu(Opcode.S_SUBB_U32, a.high(), b.high()));
    }
    return vectorChain(Opcode.V_SUB_CO_U32, Opcode.V_SUBB_CO_U32, a, b);
  }

  private Words vectorChain(Opcode first, Opcode second, Words a, Words b) {
    Inst low = emit.valuWithCarry(first, Modifiers.NONE, a.low(), b.low());
    return Words.of(low.results()[0], emit.valu(second, a.high(), b.high(), low.results()[1]));
  }

  /** The full product of two words, plus a 64-bit addend. */
  Words multiplyAdd(Arg a, Arg b, Words addend, boolean signed) {
    if (!a.isVector() && !b.isVector()) {
      return add(Words.of(mul(a, b), mulHigh(a, b, signed)), addend);
    }
    Opcode opcode = signed ? Opcode.V_MAD_I64_I32 : Opcode.V_MAD_U64_U32;
    if (!target.has(opcode)) opcode = signed ? Opcode.V_MAD_NC_I64_I32 : Opcode.V_MAD_NC_U64_U32;
    Arg factor = b;
    // A base address is better kept in SGPRs than a constant is: it would take two copies.
    if (!b.isVector() && !Emitter.isInline(b, OperandType.B32) && addend.isScalar()) {
      boolean busy = !(addend.joined() instanceof Arg.Imm) && target.constantBusLimit(opcode) == 1;
      if (busy) factor = emit.vgpr(b);
    }
    return Words.of(emit.valu(opcode, a, factor, emit.tuple(addend)));
  }
}
