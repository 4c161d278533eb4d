package gpucc.backend.select;

import static gpucc.backend.mir.Arg.Imm.ZERO;
import static gpucc.backend.mir.Arg.imm;

import gpucc.backend.mir.Arg;
import gpucc.backend.mir.Bank;
import gpucc.backend.mir.Inst;
import gpucc.backend.mir.Slice;
import gpucc.ir.Constant;
import gpucc.ir.Flags;
import gpucc.ir.Instruction;
import gpucc.ir.Intrinsic;
import gpucc.ir.Op;
import gpucc.ir.Type;
import gpucc.ir.Use;
import gpucc.ir.Value;
import gpucc.isa.Feature;
import gpucc.isa.Modifiers;
import gpucc.isa.Opcode;
import gpucc.isa.OperandType;
import gpucc.isa.Register;
import org.jspecify.annotations.Nullable;

/** Floating-point arithmetic, conversions and intrinsics on half, float and double. */
final class FloatOps {
  private final Selection s;
  private final Emitter emit;
  private final Alu alu;

  FloatOps(Selection selection) {
    this.s = selection;
    this.emit = selection.emit;
    this.alu = selection.alu;
  }

  private FloatSources sources() {
    return new FloatSources(s);
  }

  /**
   * The opcode {@code STEM_F16}, {@code _F32} or {@code _F64} for an instruction's first operand.
   */
  private Opcode typed(String stem, Instruction at) {
    Type type = at.operand(0).type();
    if (!type.isFloat() || type.equals(Type.BFLOAT)) throw Selector.unsupported(at);
    String suffix = type.bits() == 32 ? "_F32" : type.bits() == 64 ? "_F64" : "_F16";
    try {
      return Opcode.valueOf(stem.concat(suffix));
    } catch (IllegalArgumentException absent) {
      throw Selector.unsupported(at);
    }
  }

  private boolean hasScalar(Instruction at, FloatSources sources) {
    return at.type().bits() == 32 && sources.isPlainScalar() && s.target.has(Opcode.S_ADD_F32);
  }

  Arg add(Instruction sum) {
    Value left = sum.operand(0);
    Value right = sum.operand(1);
    boolean subtract = sum.is(Op.FSUB);
    Instruction first = contractible(sum, left);
    Instruction second = contractible(sum, right);
    if (first != null && (second == null || first.hasOneUse() || !second.hasOneUse())) {
      return fma(sum, first.operand(0), left.is(Op.FNEG), first.operand(1), right, subtract);
    }
    if (second != null) {
      boolean negated = subtract != right.is(Op.FNEG);
      return fma(sum, second.operand(0), negated, second.operand(1), left, false);
    }
    FloatSources plain = sources().add(left).add(right);
    if (hasScalar(sum, plain)) {
      return emit.salu(subtract ? Opcode.S_SUB_F32 : Opcode.S_ADD_F32, plain.toArray());
    }
    if (!subtract) return plain.emitCommutative(typed("V_ADD", sum));
    if (sum.type().bits() == 64) return sources().add(left).add(right, true).emit(Opcode.V_ADD_F64);
    if (plain.get(1).isVector()) return plain.emit(typed("V_SUB", sum));
    return sources().add(right).add(left).emit(typed("V_SUBREV", sum));
  }

  /** The product that an operand of a sum is, or negates, if fusing them makes it disappear. */
  private @Nullable Instruction contractible(Instruction sum, Value operand) {
    Value inner = operand instanceof Instruction it && it.is(Op.FNEG) ? it.operand(0) : operand;
    if (!(inner instanceof Instruction product) || !product.is(Op.FMUL)) return null;
    if (!sum.has(Flags.CONTRACT) || !product.has(Flags.CONTRACT)) return null;
    int uses = 0;
    for (Use use = product.firstUse(); use != null; use = use.next()) {
      Instruction user = use.user();
      boolean fuses = user.is(Op.FADD) || user.is(Op.FSUB) || user.is(Op.FNEG);
      if (!fuses || ++uses > 4) return null;
    }
    return s.isNear(product) ? product : null;
  }

  private Arg fma(Instruction at, Value a, boolean negateProduct, Value b, Value c, boolean minus) {
    boolean swap = s.get(b).isScalar();
    boolean mixed =
        at.type().bits() == 32
            && s.target.has(Opcode.V_FMA_MIX_F32)
            && (isWidenedHalf(a) || isWidenedHalf(b) || isWidenedHalf(c));
    FloatSources sources =
        new FloatSources(s, mixed).add(swap ? b : a, negateProduct).add(swap ? a : b).add(c, minus);
    if (mixed) return sources.emit(Opcode.V_FMA_MIX_F32);
    Arg literal = at.type().bits() == 32 ? fmaWithLiteral(sources) : null;
    return literal != null ? literal : sources.emit(typed("V_FMA", at));
  }

  private boolean isWidenedHalf(Value value) {
    Instruction cast = s.foldable(value, Op.FPEXT);
    return cast != null && cast.operand(0).type().equals(Type.HALF);
  }

  /** Where VOP3 takes no literal, two short forms spare the move of a constant. */
  private @Nullable Arg fmaWithLiteral(FloatSources sources) {
    if (s.target.has(Feature.VOP3_LITERALS) || !s.target.has(Opcode.V_FMAAK_F32)) return null;
    if (!sources.isPlain() || !sources.get(1).isVector()) return null;
    Arg first = sources.get(0);
    Arg addend = sources.get(2);
    Slice result = emit.temp(Bank.VECTOR, 1);
    if (isLiteral(first) && addend.isVector()) {
      emit.add(Inst.of(Opcode.V_FMAMK_F32, result, sources.get(1), first, addend));
    } else if (isLiteral(addend)
        && (first.isVector() || Emitter.isInline(first, OperandType.F32))) {
      emit.add(Inst.of(Opcode.V_FMAAK_F32, result, first, sources.get(1), addend));
    } else {
      return null;
    }
    return result;
  }

  private static boolean isLiteral(Arg source) {
    return source instanceof Arg.Imm && !Emitter.isInline(source, OperandType.F32);
  }

  Arg multiply(Instruction product) {
    FloatSources sources = sources().add(product.operand(0)).add(product.operand(1));
    if (hasScalar(product, sources)) return emit.salu(Opcode.S_MUL_F32, sources.toArray());
    return sources.emitCommutative(typed("V_MUL", product));
  }

  /** fneg, fabs and copysign, which only touch the sign bit. */
  Words sign(Instruction operation) {
    Words value = s.get(operation.operand(0));
    int top = value.size() - 1;
    int bit = 1 << (operation.type().bits() - 1);
    Arg word;
    if (operation.is(Op.FNEG)) {
      word = alu.xor(value.get(top), imm(bit));
    } else if (operation.is(Intrinsic.FABS)) {
      word = alu.and(value.get(top), imm(~bit));
    } else {
      word = alu.blend(~bit, value.get(top), s.get(operation.operand(1)).get(top));
    }
    return value.with(top, Words.of(word));
  }

  Arg convert(Instruction cast) {
    Value value = cast.operand(0);
    int from = value.type().bits();
    int to = cast.type().bits();
    if (value.type().equals(Type.BFLOAT) || cast.type().equals(Type.BFLOAT)) {
      throw Selector.unsupported(cast);
    }
    if (cast.is(Op.SITOFP) || cast.is(Op.UITOFP)) return fromInteger(cast, cast.is(Op.SITOFP));
    FloatSources source = sources().add(value);
    if (from == 16) {
      Slice single = source.emit(Opcode.V_CVT_F32_F16);
      if (cast.is(Op.FPEXT) && to == 32) return single;
      source = sources().raw(single);
    }
    if (cast.is(Op.FPEXT)) return source.emit(Opcode.V_CVT_F64_F32);
    if (cast.is(Op.FPTRUNC) && to * 2 == from) {
      return source.emit(to == 32 ? Opcode.V_CVT_F32_F64 : Opcode.V_CVT_F16_F32);
    }
    if (cast.is(Op.FPTRUNC) || to > 32) throw Selector.unsupported(cast);
    boolean signed = cast.is(Op.FPTOSI);
    if (from == 64) return source.emit(signed ? Opcode.V_CVT_I32_F64 : Opcode.V_CVT_U32_F64);
    if (hasScalar(cast, source)) {
      return emit.salu(signed ? Opcode.S_CVT_I32_F32 : Opcode.S_CVT_U32_F32, source.get(0));
    }
    Slice integer = source.emit(signed ? Opcode.V_CVT_I32_F32 : Opcode.V_CVT_U32_F32);
    // A uniform division goes through here, and what follows it is better off in the scalar unit.
    return s.isUniform(cast) ? emit.scalar(integer) : integer;
  }

  private Arg fromInteger(Instruction cast, boolean signed) {
    Value value = cast.operand(0);
    int from = value.type().bits();
    if (from > 32) throw Selector.unsupported(cast);
    Arg word;
    if (from > 1) word = s.extended(value, signed);
    else word = signed ? alu.sub(ZERO, s.member(value).low()) : s.member(value).low();
    if (cast.type().bits() == 64) {
      return emit.valu(signed ? Opcode.V_CVT_F64_I32 : Opcode.V_CVT_F64_U32, word);
    }
    if (hasScalar(cast, sources().raw(word))) {
      return emit.salu(signed ? Opcode.S_CVT_F32_I32 : Opcode.S_CVT_F32_U32, word);
    }
    Slice single =
        from == 8 && !signed
            ? emit.valu(Opcode.V_CVT_F32_UBYTE0, s.word(value))
            : emit.valu(signed ? Opcode.V_CVT_F32_I32 : Opcode.V_CVT_F32_U32, word);
    // An integer that a float rounds is far beyond a half's range, so rounding twice is exact.
    return cast.type().bits() == 32 ? single : emit.valu(Opcode.V_CVT_F16_F32, single);
  }

  /** Selects a floating-point intrinsic, and says whether it was one. */
  boolean intrinsic(Instruction call) {
    String stem = stemOf(call.intrinsic());
    if (stem != null) {
      FloatSources sources = sources();
      for (int i = 0; i < call.operandCount(); i++) {
        Value operand = call.operand(i);
        if (operand.type().isFloat()) sources.add(operand);
        else sources.raw(s.word(operand));
      }
      s.set(call, sources.emit(typed(stem, call)));
      return true;
    }
    switch (call.intrinsic()) {
      case FABS, COPYSIGN -> s.set(call, sign(call));
      case FMA, FMULADD ->
          s.set(call, fma(call, call.operand(0), false, call.operand(1), call.operand(2), false));
      case MINNUM -> s.set(call, extreme(call, "V_MIN", "V_MIN3"));
      case MAXNUM -> s.set(call, extreme(call, "V_MAX", "V_MAX3"));
      case LDEXP -> s.set(call, ldexp(call));
      case AMDGCN_FREXP_EXP -> s.set(call, exponent(call));
      case AMDGCN_DIV_SCALE -> divideScale(call);
      case AMDGCN_DIV_FMAS -> s.set(call, divideFma(call));
      case AMDGCN_CVT_PKRTZ ->
          s.set(
              call,
              sources().add(call.operand(0)).add(call.operand(1)).emit(Opcode.V_CVT_PKRTZ_F16_F32));
      default -> {
        return false;
      }
    }
    return true;
  }

  /** The intrinsics that are one instruction with the same operands. */
  private static @Nullable String stemOf(Intrinsic intrinsic) {
    return switch (intrinsic) {
      case FLOOR -> "V_FLOOR";
      case CEIL -> "V_CEIL";
      case TRUNC -> "V_TRUNC";
      case RINT, NEARBYINT, ROUNDEVEN -> "V_RNDNE";
      case IS_FPCLASS, AMDGCN_CLASS -> "V_CMP_CLASS";
      case AMDGCN_RCP -> "V_RCP";
      case AMDGCN_RSQ -> "V_RSQ";
      case AMDGCN_SQRT -> "V_SQRT";
      case AMDGCN_EXP2 -> "V_EXP";
      case AMDGCN_LOG -> "V_LOG";
      case AMDGCN_SIN -> "V_SIN";
      case AMDGCN_COS -> "V_COS";
      case AMDGCN_FRACT -> "V_FRACT";
      case AMDGCN_FREXP_MANT -> "V_FREXP_MANT";
      case AMDGCN_TRIG_PREOP -> "V_TRIG_PREOP";
      case AMDGCN_DIV_FIXUP -> "V_DIV_FIXUP";
      case AMDGCN_FMED3 -> "V_MED3";
      default -> null;
    };
  }

  private Arg extreme(Instruction call, String ofTwo, String ofThree) {
    for (int i = 0; i < 2 && call.type().bits() == 32; i++) {
      Instruction inner = s.foldable(call.operand(i), Op.INTRINSIC);
      if (inner == null) continue;
      boolean clamps = i == 0 && isClamp(call, inner);
      if (!clamps && inner.intrinsic() != call.intrinsic()) continue;
      FloatSources three =
          sources().add(inner.operand(0)).add(inner.operand(1)).add(call.operand(1 - i));
      Opcode opcode = clamps ? Opcode.V_MED3_F32 : typed(ofThree, call);
      if (!emit.fitsBus(opcode, three.toArray())) continue;
      s.markFused(call);
      return three.emit(opcode);
    }
    return sources().add(call.operand(0)).add(call.operand(1)).emitCommutative(typed(ofTwo, call));
  }

  /** With a NaN, the median is the lower bound too. */
  private static boolean isClamp(Instruction outer, Instruction inner) {
    return outer.is(Intrinsic.MINNUM)
        && inner.is(Intrinsic.MAXNUM)
        && inner.operand(1) instanceof Constant.Fp low
        && outer.operand(1) instanceof Constant.Fp high
        && low.value() < high.value();
  }

  private Arg ldexp(Instruction call) {
    Value power = call.operand(1);
    if (power.type().bits() > 32) throw Selector.unsupported(call);
    Arg exponent = s.extended(power, true);
    if (call.type().bits() == 16) {
      exponent = emit.valu(Opcode.V_MED3_I32, exponent, imm(-64), imm(64));
    }
    return sources().add(call.operand(0)).raw(exponent).emit(typed("V_LDEXP", call));
  }

  private Arg exponent(Instruction call) {
    FloatSources source = sources().add(call.operand(0));
    if (call.operand(0).type().bits() != 16) return source.emit(typed("V_FREXP_EXP_I32", call));
    return alu.field(source.emit(Opcode.V_FREXP_EXP_I16_F16), 0, 16, true);
  }

  /** The first source has to be the same operand as one of the others, also after copies. */
  private void divideScale(Instruction call) {
    Opcode opcode = typed("V_DIV_SCALE", call);
    Arg numerator = s.tuple(call.operand(0));
    Arg denominator = s.tuple(call.operand(1));
    if (!numerator.isVector() && !denominator.isVector()) denominator = emit.vgpr(denominator);
    if (numerator instanceof Arg.Imm && !Emitter.isInline(numerator, opcode.sources().getFirst())) {
      numerator = emit.copy(Bank.SCALAR, numerator);
    }
    if (denominator instanceof Arg.Imm) denominator = emit.copy(Bank.SCALAR, denominator);
    Arg scaled = call.constantOperand(2) != 0 ? numerator : denominator;
    Inst inst = emit.valuWithCarry(opcode, Modifiers.NONE, scaled, denominator, numerator);
    s.setWithFlag(call, Words.of(inst.results()[0]), inst.results()[1]);
  }

  private Arg divideFma(Instruction call) {
    FloatSources sources = sources().add(call.operand(0)).add(call.operand(1)).add(call.operand(2));
    sources.raw(emit.pinned(Bank.SCALAR, Register.VCC.index(), s.get(call.operand(3))));
    return sources.emit(typed("V_DIV_FMAS", call));
  }
}
