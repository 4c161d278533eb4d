package gpucc.backend.select;

import static gpucc.backend.mir.Arg.imm;

import gpucc.backend.mir.Arg;
import gpucc.backend.mir.Bank;
import gpucc.ir.Constant;
import gpucc.ir.Instruction;
import gpucc.ir.Intrinsic;
import gpucc.ir.Op;
import gpucc.ir.Type;
import gpucc.ir.Value;
import gpucc.isa.InlineConstants;
import gpucc.isa.Modifiers;
import gpucc.isa.Opcode;
import gpucc.isa.OperandType;
import org.jspecify.annotations.Nullable;

/** Arithmetic on two halves at once. Each lane may read either half of a source. */
final class PackedOps {
  /** A source, and for each lane whether it reads the high half. */
  private record Source(Arg whole, boolean lowReadsHigh, boolean highReadsHigh) {}

  /** Where a half lies. */
  private record Half(Arg word, boolean isHigh) {}

  private final Selection s;

  PackedOps(Selection selection) {
    this.s = selection;
  }

  /** Selects an operation on a pair, and says whether it was one. */
  boolean select(Instruction it) {
    Type type = it.type();
    if (!type.isVector() || type.memberCount() != 2) return false;
    if (!type.scalar().equals(Type.HALF)) return false;
    if (it.is(Op.FNEG)) {
      s.set(it, s.alu.xor(s.word(it.operand(0)), imm(0x80008000)));
      return true;
    }
    Opcode opcode = opcode(it);
    if (opcode == null || !s.target.has(opcode)) return false;
    Arg[] sources = new Arg[it.operandCount()];
    int low = 0;
    int high = sources.length == 2 ? 4 : 0;
    int neg = 0;
    for (int i = 0; i < sources.length; i++) {
      Value value = it.operand(i);
      for (; value.is(Op.FNEG); value = ((Instruction) value).operand(0)) neg ^= 1 << i;
      Source source = source(value);
      sources[i] = source.whole();
      if (source.lowReadsHigh()) low |= 1 << i;
      if (source.highReadsHigh()) high |= 1 << i;
    }
    Modifiers modifiers =
        Modifiers.NONE.withOpSel(low).withOpSelHigh(high).withNeg(neg).withNegHigh(neg);
    s.set(it, s.emit.valu(opcode, modifiers, sources));
    return true;
  }

  private static @Nullable Opcode opcode(Instruction it) {
    if (it.is(Op.FADD)) return Opcode.V_PK_ADD_F16;
    if (it.is(Op.FMUL)) return Opcode.V_PK_MUL_F16;
    if (it.is(Intrinsic.FMA)) return Opcode.V_PK_FMA_F16;
    if (it.is(Intrinsic.MINNUM)) return Opcode.V_PK_MIN_F16;
    return it.is(Intrinsic.MAXNUM) ? Opcode.V_PK_MAX_F16 : null;
  }

  private Source source(Value pair) {
    Half low = half(pair, 0);
    Half high = half(pair, 1);
    if (low.word() instanceof Arg.Imm a && high.word() instanceof Arg.Imm b) {
      int first = (int) (low.isHigh() ? a.bits() >> 16 : a.bits()) & 0xffff;
      int second = (int) (high.isHigh() ? b.bits() >> 16 : b.bits()) & 0xffff;
      boolean inline = first == second && InlineConstants.isInline(first, OperandType.PK_F16);
      // Generations differ in what the high half of a constant reads as, so others go in an SGPR.
      return inline
          ? new Source(imm(first), false, false)
          : new Source(s.emit.copy(Bank.SCALAR, imm(second << 16 | first)), false, true);
    }
    if (low.word().equals(high.word())) return new Source(low.word(), low.isHigh(), high.isHigh());
    return new Source(s.word(pair), false, true);
  }

  /** Follows a lane back through the insertion and the extraction that moved it. */
  private Half half(Value vector, int lane) {
    if (vector instanceof Instruction insert && insert.is(Op.INSERTELEMENT)) {
      if (!insert.operand(2).isConstant(lane)) return half(insert.operand(0), lane);
      Value element = insert.operand(1);
      if (element instanceof Instruction extract
          && extract.is(Op.EXTRACTELEMENT)
          && extract.operand(1) instanceof Constant.Int index
          && index.unsigned() < extract.operand(0).type().memberCount()) {
        return half(extract.operand(0), (int) index.value());
      }
      return new Half(s.word(element), false);
    }
    return new Half(s.get(vector).get(lane / 2), lane % 2 == 1);
  }
}
