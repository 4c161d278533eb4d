package gpucc.backend.select;

import static gpucc.backend.mir.Arg.imm;

import gpucc.backend.mir.Arg;
import gpucc.backend.mir.Bank;
import gpucc.backend.mir.Inst;
import gpucc.ir.Instruction;
import gpucc.ir.Op;
import gpucc.ir.Type;
import gpucc.ir.Value;
import gpucc.isa.Modifiers;
import gpucc.isa.Opcode;
import org.jspecify.annotations.Nullable;

/** Makes a word of two halves in one instruction, which may convert the high one as well. */
final class HalfPairs {
  private static final int LOW_HALVES = 0x05040100;

  private HalfPairs() {}

  /** Selects {@code zext low | zext high << 16}, or gives null. */
  static @Nullable Arg select(Selection s, Instruction or) {
    for (int side = 0; side < 2 && or.is(Op.OR) && or.type().isInt(32); side++) {
      Instruction shift = s.foldable(or.operand(side), Op.SHL);
      Instruction low = s.foldable(or.operand(1 - side), Op.ZEXT);
      if (shift == null || !shift.operand(1).isConstant(16)) continue;
      if (low == null || !low.operand(0).type().isInt(16)) continue;
      Arg kept = s.word(low.operand(0));
      Instruction wide = s.foldable(shift.operand(0), Op.ZEXT);
      if (wide == null || !wide.operand(0).type().isInt(16) || !kept.isVector()) continue;
      Instruction bits = s.foldable(wide.operand(0), Op.BITCAST);
      Arg converted = bits == null ? null : convertIntoHigh(s, kept, bits.operand(0));
      if (converted != null) return converted;
      Arg high = s.word(wide.operand(0));
      if (!high.isVector() || s.isExtended(low.operand(0), false)) return null;
      return s.emit.valu(Opcode.V_PERM_B32, high, kept, imm(LOW_HALVES));
    }
    return null;
  }

  /** If a half is a float's only conversion, does that as {@code x * 1 - 0} into a word's top. */
  static @Nullable Arg convertIntoHigh(Selection s, Arg word, Value half) {
    Instruction cast = half.type().equals(Type.HALF) ? s.foldable(half, Op.FPTRUNC) : null;
    if (cast == null || !cast.operand(0).type().equals(Type.FLOAT)) return null;
    Arg single = s.word(cast.operand(0));
    if (!single.isVector() || !s.target.has(Opcode.V_FMA_MIXHI_F16)) return null;
    Arg one = s.emit.copy(Bank.SCALAR, imm(Float.floatToRawIntBits(1)));
    Arg result = s.emit.temp(Bank.VECTOR, 1);
    s.emit.add(
        Inst.of(Opcode.V_FMA_MIXHI_F16, result, single, one, Arg.Imm.ZERO, word)
            .with(Modifiers.NONE.withNeg(4))
            .tied());
    return result;
  }
}
