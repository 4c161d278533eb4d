package gpucc.ir.pack;

import gpucc.ir.Constant;
import gpucc.ir.Instruction;
import gpucc.ir.Op;
import gpucc.ir.Use;
import gpucc.ir.Value;
import org.jspecify.annotations.Nullable;

/** Where scalars come out of, and go into, registers that hold several. */
final class Lanes {
  /** Lane {@code index} of a vector, or half {@code index} of a word. */
  record Place(Value container, int index) {
    boolean sharesPairWith(Place other) {
      return container == other.container && index / 2 == other.index / 2;
    }
  }

  private Lanes() {}

  static @Nullable Place origin(Value value) {
    if (!(value instanceof Instruction i)) return null;
    if (i.is(Op.EXTRACTELEMENT) && i.operand(1) instanceof Constant.Int lane) {
      return new Place(i.operand(0), (int) lane.value());
    }

    if (!i.is(Op.BITCAST)
        || !(i.operand(0) instanceof Instruction low
            && low.is(Op.TRUNC)
            && low.operand(0).type().isInt(32))) {
      return null;
    }
    if (low.operand(0) instanceof Instruction shift
        && shift.is(Op.LSHR)
        && shift.operand(1).isConstant(16)) {
      return new Place(shift.operand(0), 1);
    }
    return new Place(low.operand(0), 0);
  }

  /** The vector or word that a scalar is put into, as its last instruction names it. */
  static @Nullable Place destination(Instruction value) {
    for (Use use = value.firstUse(); use != null; use = use.next()) {
      Instruction user = use.user();
      if (user.is(Op.INSERTELEMENT) && user.operand(2) instanceof Constant.Int lane) {
        Instruction last = user;
        while (last.hasOneUse() && last.users().getFirst().is(Op.INSERTELEMENT)) {
          last = last.users().getFirst();
        }
        return new Place(last, (int) lane.value());
      }
      if (!user.is(Op.BITCAST)) continue;

      Instruction word = user;
      for (int step = 0; step < 3 && word.hasOneUse(); step++) {
        word = word.users().getFirst();
        if (half(word, 0) == value || half(word, 1) == value) {
          return new Place(word, half(word, 0) == value ? 0 : 1);
        }
      }
    }
    return null;
  }

  /** One of the two halves that a word is concatenated from. */
  static @Nullable Value half(Instruction word, int index) {
    if (!word.is(Op.OR) || !word.type().isInt(32)) return null;
    for (int side = 0; side < 2; side++) {
      if (word.operand(side) instanceof Instruction shift
          && shift.is(Op.SHL)
          && shift.operand(1).isConstant(16)) {
        return (index == 0 ? word.operand(1 - side) : shift.operand(0)) instanceof Instruction wide
                && wide.is(Op.ZEXT)
                && wide.operand(0) instanceof Instruction bits
                && bits.is(Op.BITCAST)
                && bits.operand(0).type().isFloat()
            ? bits.operand(0)
            : null;
      }
    }
    return null;
  }
}
