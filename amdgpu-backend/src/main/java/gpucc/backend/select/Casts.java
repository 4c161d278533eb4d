package gpucc.backend.select;

import static gpucc.backend.mir.Arg.Imm.ZERO;
import static gpucc.backend.mir.Arg.imm;

import gpucc.backend.mir.Arg;
import gpucc.ir.Constant;
import gpucc.ir.Instruction;
import gpucc.ir.Op;
import gpucc.ir.Type;
import gpucc.ir.Value;
import gpucc.isa.Opcode;

/** Operations that only rearrange bits: integer casts, and members of vectors and aggregates. */
final class Casts {
  private static final int SECOND_SOURCE_BYTES = 0x0504;

  private final Selection s;
  private final Alu alu;
  private final Conditions conditions;

  Casts(Selection selection, Conditions conditions) {
    this.s = selection;
    this.alu = selection.alu;
    this.conditions = conditions;
  }

  /** trunc, zext, sext, ptrtoint and inttoptr. */
  void resize(Instruction cast) {
    Value value = cast.operand(0);
    int from = value.type().bits();
    int to = cast.type().bits();
    if (to == 1) {
      truncateToBit(cast, s.word(value));
      return;
    }
    if (to <= from) {
      s.set(cast, s.get(value).range(0, Words.count(cast.type())));
      if (to < 32 && from >= 32 && value.type().isInt() && s.unsignedBits(value) <= to) {
        s.setExtended(cast, false);
      }
      return;
    }
    if (from > 32) {
      s.set(cast, padded(s.get(value), from, Words.count(cast.type())));
      return;
    }
    boolean signed = cast.is(Op.SEXT);
    Arg low = from == 1 ? conditions.widen(value, signed ? -1 : 1) : s.extended(value, signed);
    s.setExtended(cast, signed);
    boolean negative = signed && (from == 1 || s.unsignedBits(value) == from);
    s.set(cast, to > 32 ? alu.extend(low, negative) : Words.of(low));
  }

  /** The low bits of some words, with zeros above them. */
  private Words padded(Words value, int bits, int count) {
    Arg[] words = new Arg[count];
    for (int i = 0; i < count; i++) {
      words[i] = i < value.size() ? alu.field(value.get(i), 0, bits - 32 * i, false) : ZERO;
    }
    return Words.of(words);
  }

  private void truncateToBit(Instruction cast, Arg word) {
    if (word.isVector()) {
      s.setFromMember(cast, Words.of(word));
    } else {
      s.emit.saluEffect(Opcode.S_BITCMP1_B32, word, ZERO);
      conditions.setFromScc(cast);
    }
  }

  private static int laneBits(Instruction access) {
    int bits = access.operand(0).type().scalar().bits();
    if (bits % 8 != 0 || Integer.bitCount(bits) != 1) throw Selector.unsupported(access);
    return bits;
  }

  void extractElement(Instruction extract) {
    Words vector = s.get(extract.operand(0));
    int bits = laneBits(extract);
    int start = (int) extract.constantOperand(1) * bits;
    if (start < 0 || start >= extract.operand(0).type().bits()) {
      s.set(extract, s.get(Constant.undef(extract.type())));
    } else if (bits >= 32) {
      s.set(extract, vector.range(start / 32, bits / 32));
    } else if (start % 32 == 0) {
      s.set(extract, vector.get(start / 32));
    } else {
      boolean signed = MemoryOps.isSignExtended(extract);
      s.set(extract, alu.field(vector.get(start / 32), start % 32, bits, signed));
      s.setExtended(extract, signed);
    }
  }

  Words insertElement(Instruction insert) {
    Words vector = s.get(insert.operand(0));
    Words element = s.get(insert.operand(1));
    int bits = laneBits(insert);
    int start = (int) insert.constantOperand(2) * bits;
    if (start < 0 || start >= insert.type().bits()) return vector;
    if (bits >= 32) return vector.with(start / 32, element);
    return vector.with(
        start / 32, Words.of(insertField(vector.get(start / 32), element.low(), start % 32, bits)));
  }

  private Arg insertField(Arg word, Arg field, int offset, int bits) {
    if (word instanceof Arg.Undef) return alu.shl(field, imm(offset));
    if (word.isVector() || field.isVector()) {
      int identity = 0x03020100;
      int mask = ((1 << bits) - 1) << offset;
      int selector = (identity & ~mask) | (SECOND_SOURCE_BYTES << offset & mask);
      return s.emit.valu(Opcode.V_PERM_B32, field, word, imm(selector));
    }
    return alu.blend(((1 << bits) - 1) << offset, alu.shl(field, imm(offset)), word);
  }

  private static int firstWord(Instruction access) {
    Type type = access.operand(0).type();
    int word = 0;
    for (int index : access.indices().toArray()) {
      for (int i = 0; i < index; i++) word += Words.count(type.member(i));
      type = type.member(index);
    }
    return word;
  }

  void extractValue(Instruction extract) {
    Arg flag = extract.type().isInt(1) ? s.flag(extract.operand(0)) : null;
    if (flag != null) {
      s.set(extract, flag);
      return;
    }
    Words all = s.get(extract.operand(0));
    s.setFromMember(extract, all.range(firstWord(extract), Words.count(extract.type())));
  }

  Words insertValue(Instruction insert) {
    return s.get(insert.operand(0)).with(firstWord(insert), s.member(insert.operand(1)));
  }

  /** An undefined word may read differently each time; a frozen one may not. */
  Words freeze(Value value) {
    Arg[] words = s.get(value).toArray();
    for (int i = 0; i < words.length; i++) {
      if (words[i] instanceof Arg.Undef) words[i] = ZERO;
    }
    return Words.of(words);
  }
}
