package gpucc.backend.select;

import static gpucc.backend.mir.Arg.Imm.ZERO;
import static gpucc.backend.mir.Arg.imm;

import gpucc.backend.mir.Arg;
import gpucc.ir.Instruction;
import gpucc.ir.Intrinsic;
import gpucc.ir.Op;
import gpucc.ir.Predicate;
import gpucc.ir.Value;
import gpucc.isa.Modifiers;
import gpucc.isa.Opcode;
import org.jspecify.annotations.Nullable;

/** The integer intrinsics: minimum and maximum, counting, reversing, funnel shifts and dots. */
final class BitOps {
  private static final int REVERSED_BYTES = 0x00010203;

  private final Selection s;
  private final Emitter emit;
  private final Alu alu;
  private final Conditions conditions;
  private final WideIntegerOps wide;

  BitOps(Selection selection, Conditions conditions, WideIntegerOps wide) {
    this.s = selection;
    this.emit = selection.emit;
    this.alu = selection.alu;
    this.conditions = conditions;
    this.wide = wide;
  }

  /** The value of an integer intrinsic, or null if the call is none. */
  @Nullable Words intrinsic(Instruction call) {
    if (!call.type().isInt() || call.type().isInt(1)) return null;
    return switch (call.intrinsic()) {
      case SMIN -> extreme(call, Predicate.SLT, "MIN_I32", Opcode.V_MIN3_I32);
      case SMAX -> extreme(call, Predicate.SGT, "MAX_I32", Opcode.V_MAX3_I32);
      case UMIN -> extreme(call, Predicate.ULT, "MIN_U32", Opcode.V_MIN3_U32);
      case UMAX -> extreme(call, Predicate.UGT, "MAX_U32", Opcode.V_MAX3_U32);
      case ABS -> absolute(call.operand(0));
      case CTPOP -> count(call, population(call.operand(0)));
      case CTLZ, CTTZ -> count(call, zeros(call, call.is(Intrinsic.CTLZ)));
      case BITREVERSE, BSWAP -> reverse(call);
      case FSHL, FSHR -> funnel(call, call.is(Intrinsic.FSHL));
      case AMDGCN_MBCNT_LO -> direct(call, Opcode.V_MBCNT_LO_U32_B32);
      case AMDGCN_MBCNT_HI -> direct(call, Opcode.V_MBCNT_HI_U32_B32);
      case AMDGCN_UBFE -> direct(call, Opcode.V_BFE_U32);
      case AMDGCN_SBFE -> direct(call, Opcode.V_BFE_I32);
      case AMDGCN_PERM -> direct(call, Opcode.V_PERM_B32);
      case AMDGCN_ALIGNBYTE -> direct(call, Opcode.V_ALIGNBYTE_B32);
      case AMDGCN_SAD_U8 -> direct(call, Opcode.V_SAD_U8);
      case AMDGCN_MUL_U24 -> multiply24(call, Opcode.V_MUL_U32_U24, Opcode.V_MUL_HI_U32_U24);
      case AMDGCN_MUL_I24 -> multiply24(call, Opcode.V_MUL_I32_I24, Opcode.V_MUL_HI_I32_I24);
      case AMDGCN_MULHI_U24 -> direct(call, Opcode.V_MUL_HI_U32_U24);
      case AMDGCN_MULHI_I24 -> direct(call, Opcode.V_MUL_HI_I32_I24);
      case AMDGCN_UDOT4 -> dotBytes(call, false);
      case AMDGCN_SDOT4 -> dotBytes(call, true);
      default -> null;
    };
  }

  private Words direct(Instruction call, Opcode opcode) {
    Arg[] sources = new Arg[call.operandCount()];
    for (int i = 0; i < sources.length; i++) {
      if (call.operand(i).type().bits() != 32) throw Selector.unsupported(call);
      sources[i] = s.word(call.operand(i));
    }
    return Words.of(emit.valu(opcode, sources));
  }

  private Words multiply24(Instruction call, Opcode low, Opcode high) {
    return call.type().bits() > 32
        ? direct(call, low).concat(direct(call, high))
        : direct(call, low);
  }

  private Words dotBytes(Instruction call, boolean signed) {
    Opcode opcode = signed ? Opcode.V_DOT4_I32_I8 : Opcode.V_DOT4_U32_U8;
    if (signed && s.target.has(Opcode.V_DOT4_I32_IU8)) {
      return dot(call, Opcode.V_DOT4_I32_IU8, Modifiers.PACKED.withNeg(3));
    }
    if (s.target.has(opcode) || call.constantOperand(3) != 0) {
      return dot(call, opcode, Modifiers.PACKED);
    }
    Arg sum = s.word(call.operand(2));
    for (int offset = 0; offset < 32; offset += 8) {
      Arg left = alu.field(s.word(call.operand(0)), offset, 8, signed);
      sum =
          emit.valu(
              Opcode.V_MAD_I32_I24,
              left,
              alu.field(s.word(call.operand(1)), offset, 8, signed),
              sum);
    }
    return Words.of(sum);
  }

  Words dot(Instruction call, Opcode opcode, Modifiers packed) {
    if (!s.target.has(opcode)) throw Selector.unsupported(call);
    Modifiers modifiers = packed.withClamp(call.constantOperand(3) != 0);
    Arg left = emit.vgpr(s.word(call.operand(0)));
    Arg right = emit.vgpr(s.word(call.operand(1)));
    return Words.of(emit.valu(opcode, modifiers, left, right, s.word(call.operand(2))));
  }

  private Words extreme(Instruction call, Predicate keepsFirst, String name, Opcode ofThree) {
    if (call.type().bits() > 32) {
      Words a = s.get(call.operand(0));
      Words b = s.get(call.operand(1));
      return conditions.chooseIf(keepsFirst, a, b, a, b);
    }
    boolean signed = keepsFirst.isSigned();
    s.setExtended(call, signed);
    for (int i = 0; i < 2; i++) {
      Instruction inner = s.foldable(call.operand(i), Op.INTRINSIC);
      if (inner == null || !s.word(inner).isVector()) continue;
      Opcode opcode = inner.intrinsic() == call.intrinsic() ? ofThree : clamp(call, inner, signed);
      if (opcode == null) continue;
      Arg a = s.extended(inner.operand(0), signed);
      Arg b = s.extended(inner.operand(1), signed);
      Arg c = s.extended(call.operand(1 - i), signed);
      if (!emit.fitsBus(opcode, a, b, c)) continue;
      s.markFused(call);
      return Words.of(emit.valu(opcode, a, b, c));
    }
    Opcode scalar = Opcode.valueOf("S_".concat(name));
    Opcode vector = Opcode.valueOf("V_".concat(name));
    Arg left = s.extended(call.operand(0), signed);
    return Words.of(emit.either(scalar, vector, left, s.extended(call.operand(1), signed)));
  }

  /** The median instruction, if a minimum and a maximum clamp between ordered constants. */
  private @Nullable Opcode clamp(Instruction outer, Instruction inner, boolean signed) {
    Intrinsic min = signed ? Intrinsic.SMIN : Intrinsic.UMIN;
    Instruction upper = outer.is(min) ? outer : inner;
    Instruction lower = outer.is(min) ? inner : outer;
    if (!upper.is(min) || !lower.is(signed ? Intrinsic.SMAX : Intrinsic.UMAX)) return null;
    if (s.extended(lower.operand(1), signed) instanceof Arg.Imm low
        && s.extended(upper.operand(1), signed) instanceof Arg.Imm high
        && (signed ? Predicate.SLE : Predicate.ULE).test(low.bits(), high.bits())) {
      return signed ? Opcode.V_MED3_I32 : Opcode.V_MED3_U32;
    }
    return null;
  }

  private Words absolute(Value value) {
    if (value.type().bits() > 32) {
      Words number = s.get(value);
      Arg sign = alu.shr(number.high(), imm(31), true);
      return alu.sub(wide.bitwise(Op.XOR, number, Words.of(sign, sign)), Words.of(sign, sign));
    }
    Arg word = s.extended(value, true);
    if (!word.isVector()) return Words.of(emit.salu(Opcode.S_ABS_I32, word));
    return Words.of(emit.valu(Opcode.V_MAX_I32, word, alu.sub(ZERO, word)));
  }

  private Words count(Instruction call, Arg bits) {
    s.setExtended(call, false);
    return call.type().bits() > 32 ? Words.of(bits, ZERO) : Words.of(bits);
  }

  private Words zeroExtended(Value value) {
    return value.type().bits() > 32 ? s.get(value) : Words.of(s.extended(value, false));
  }

  private Arg population(Value value) {
    Words words = zeroExtended(value);
    if (words.isScalar()) {
      Opcode opcode = words.size() == 1 ? Opcode.S_BCNT1_I32_B32 : Opcode.S_BCNT1_I32_B64;
      return emit.salu(opcode, emit.tuple(words));
    }
    Arg total = ZERO;
    for (Arg word : words.toArray()) total = emit.valu(Opcode.V_BCNT_U32_B32, word, total);
    return total;
  }

  /** The hardware's searches give -1 for zero, which an unsigned minimum turns into the width. */
  private Arg zeros(Instruction call, boolean leading) {
    Words words = zeroExtended(call.operand(0));
    int bits = call.type().bits();
    Opcode vector = leading ? Opcode.V_FFBH_U32 : Opcode.V_FFBL_B32;
    Arg found;
    if (words.size() == 1) {
      Arg word = leading && bits < 32 ? alu.shl(words.low(), imm(32 - bits)) : words.low();
      found = alu.unary(leading ? Opcode.S_FLBIT_I32_B32 : Opcode.S_FF1_I32_B32, vector, word);
    } else if (words.isScalar()) {
      found = emit.salu(leading ? Opcode.S_FLBIT_I32_B64 : Opcode.S_FF1_I32_B64, emit.tuple(words));
    } else {
      Arg near = emit.valu(vector, leading ? words.high() : words.low());
      Arg far = alu.or(emit.valu(vector, leading ? words.low() : words.high()), imm(32));
      found = emit.valu(Opcode.V_MIN_U32, near, far);
    }
    if (call.constantOperand(1) != 0) return found;
    return emit.either(Opcode.S_MIN_U32, Opcode.V_MIN_U32, found, imm(bits));
  }

  private Words reverse(Instruction call) {
    Words value = s.get(call.operand(0));
    Arg[] words = new Arg[value.size()];
    for (int i = 0; i < words.length; i++) {
      Arg word = value.get(words.length - 1 - i);
      words[i] =
          call.is(Intrinsic.BSWAP)
              ? emit.valu(Opcode.V_PERM_B32, ZERO, word, imm(REVERSED_BYTES))
              : alu.unary(Opcode.S_BREV_B32, Opcode.V_BFREV_B32, word);
    }
    int spare = 32 - call.type().bits();
    return spare > 0 ? Words.of(alu.shr(words[0], imm(spare), false)) : Words.of(words);
  }

  private Words funnel(Instruction call, boolean left) {
    Words high = s.get(call.operand(0));
    Words low = s.get(call.operand(1));
    Arg amount = s.word(call.operand(2));
    int bits = call.type().bits();
    if (bits < 32) {
      Arg both = alu.or(alu.shl(high.low(), imm(bits)), s.extended(call.operand(1), false));
      Arg by = alu.and(amount, imm(bits - 1));
      return Words.of(
          left ? alu.shr(alu.shl(both, by), imm(bits), false) : alu.shr(both, by, false));
    }
    if (amount instanceof Arg.Imm constant) {
      int by = (int) constant.bits() & (bits - 1);
      return window(low.concat(high), left ? bits - by : by);
    }
    if (bits == 32 && !left) return Words.of(alu.funnelRight(high.low(), low.low(), amount));
    Arg inverse = alu.xor(amount, imm(-1));
    if (bits == 32) {
      Arg halved = alu.funnelRight(high.low(), low.low(), imm(1));
      return Words.of(alu.funnelRight(alu.shr(high.low(), imm(1), false), halved, inverse));
    }
    Words upper =
        wide.shift(Op.SHL, left ? high : wide.shift(Op.SHL, high, imm(1)), left ? amount : inverse);
    Words lower =
        wide.shift(Op.LSHR, left ? wide.shift(Op.LSHR, low, imm(1)) : low, left ? inverse : amount);
    return wide.bitwise(Op.OR, upper, lower);
  }

  /** Half of the words, starting at a bit. */
  private Words window(Words both, int start) {
    Arg[] words = new Arg[both.size() / 2];
    for (int i = 0; i < words.length; i++) {
      int at = start / 32 + i;
      words[i] =
          start % 32 == 0
              ? both.get(at)
              : alu.funnelRight(both.get(at + 1), both.get(at), imm(start % 32));
    }
    return Words.of(words);
  }
}
