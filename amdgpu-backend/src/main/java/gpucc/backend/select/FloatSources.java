package gpucc.backend.select;

import gpucc.backend.mir.Arg;
import gpucc.backend.mir.Bank;
import gpucc.backend.mir.Inst;
import gpucc.backend.mir.Slice;
import gpucc.ir.Constant;
import gpucc.ir.Instruction;
import gpucc.ir.Intrinsic;
import gpucc.ir.Op;
import gpucc.ir.Type;
import gpucc.ir.Value;
import gpucc.isa.Modifiers;
import gpucc.isa.Opcode;
import java.util.ArrayList;
import java.util.List;

/** Collects the sources of a floating-point instruction, folding fneg and fabs into modifiers. */
final class FloatSources {
  private final Selection s;
  private final List<Arg> sources = new ArrayList<>(3);
  private final boolean mixed;
  private int halves;
  private int highHalves;
  private int neg;
  private int abs;

  FloatSources(Selection selection) {
    this(selection, false);
  }

  /** With {@code mixed}, the sources are for {@code v_fma_mix}, which widens halves by itself. */
  FloatSources(Selection selection, boolean mixed) {
    this.s = selection;
    this.mixed = mixed;
  }

  FloatSources add(Value value) {
    return add(value, false);
  }

  FloatSources add(Value value, boolean negated) {
    Value inner = value;
    boolean negative = negated;
    boolean absolute = false;
    while (inner instanceof Instruction it && (it.is(Op.FNEG) || it.is(Intrinsic.FABS))) {
      if (!it.is(Op.FNEG)) {
        absolute = true;
      } else if (!absolute) {
        negative = !negative;
      }
      inner = it.operand(0);
    }
    Arg source = s.tuple(inner);
    if (mixed
        && inner instanceof Instruction cast
        && cast.is(Op.FPEXT)
        && cast.operand(0).type().equals(Type.HALF)
        && s.word(cast.operand(0)) instanceof Slice) {
      source = halfOf(cast.operand(0));
    }
    if (negative && !absolute && source instanceof Arg.Imm constant && constant.bits() != 0) {
      long flipped = constant.bits() ^ (1L << (value.type().bits() - 1));
      return raw(source.size() == 1 ? Arg.imm((int) flipped) : new Arg.Imm(flipped, 2));
    }
    if (negative) neg |= 1 << sources.size();
    if (absolute) abs |= 1 << sources.size();
    return raw(source);
  }

  private Arg halfOf(Value half) {
    halves |= 1 << sources.size();
    if (half instanceof Instruction extract
        && extract.is(Op.EXTRACTELEMENT)
        && extract.operand(1) instanceof Constant.Int lane
        && lane.value() % 2 == 1) {
      highHalves |= 1 << sources.size();
      return s.get(extract.operand(0)).get((int) lane.value() / 2);
    }
    return s.word(half);
  }

  /** A source that takes no modifiers. */
  FloatSources raw(Arg source) {
    // The assembler reads a constant of a mixed instruction as a half, whatever the source is.
    sources.add(mixed && !(source instanceof Slice) ? s.emit.copy(Bank.SCALAR, source) : source);
    return this;
  }

  Arg get(int index) {
    return sources.get(index);
  }

  boolean isPlain() {
    return (neg | abs) == 0;
  }

  /** Whether the scalar unit could take these sources as they are. */
  boolean isPlainScalar() {
    for (Arg source : sources) {
      if (source.isVector()) return false;
    }
    return isPlain();
  }

  Arg[] toArray() {
    return sources.toArray(Inst.NONE);
  }

  Modifiers modifiers() {
    if (mixed) {
      return Modifiers.NONE.withNeg(neg).withAbs(abs).withOpSel(highHalves).withOpSelHigh(halves);
    }
    return isPlain() ? Modifiers.NONE : Modifiers.NONE.withNeg(neg).withAbs(abs);
  }

  Slice emit(Opcode opcode) {
    return s.emit.valu(opcode, modifiers(), toArray());
  }

  Slice emitCommutative(Opcode opcode) {
    return isPlain() ? s.emit.commutative(opcode, get(0), get(1)) : emit(opcode);
  }
}
