package gpucc.backend.select;

import static gpucc.backend.mir.Arg.Imm.ZERO;
import static gpucc.backend.mir.Arg.imm;

import gpucc.backend.mir.Arg;
import gpucc.backend.mir.Bank;
import gpucc.backend.mir.Inst;
import gpucc.backend.mir.Slice;
import gpucc.ir.Constant;
import gpucc.ir.Instruction;
import gpucc.ir.Op;
import gpucc.ir.Predicate;
import gpucc.ir.Value;
import gpucc.isa.Opcode;
import gpucc.isa.Register;
import java.util.BitSet;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Compares, boolean logic and selects. Every i1 is a lane mask whose bits for inactive lanes are
 * unspecified. SCC never carries a value far: a scalar compare is repeated where it is needed, and
 * its mask is removed as dead code if nothing else reads it.
 */
final class Conditions {
  /** Names of the hardware's relations, indexed by {@link Predicate#outcomes}. */
  private static final String[] RELATIONS = {
    "", "EQ", "GT", "GE", "LT", "LE", "LG", "O", "U", "NLG", "NLE", "NLT", "NGE", "NGT", "NEQ"
  };

  private final Selection s;
  private final Emitter emit;

  /** The masks that are all ones or all zeros, made by the scalar unit. */
  private final BitSet full = new BitSet();

  Conditions(Selection selection) {
    this.s = selection;
    this.emit = selection.emit;
  }

  /** The operand of a logical not, or null. */
  static @Nullable Value negated(Value value) {
    return value instanceof Instruction xor && xor.is(Op.XOR) && xor.operand(1).isConstant(-1)
        ? xor.operand(0)
        : null;
  }

  /** Whether the scalar unit can test the condition without going through a lane mask. */
  boolean isScalar(Value condition) {
    return condition instanceof Instruction it && full.get(it.id()) && s.isUniform(condition);
  }

  void compare(Instruction compare) {
    Predicate predicate = compare.predicate();
    if (predicate == Predicate.FFALSE || predicate == Predicate.FTRUE) {
      s.set(compare, predicate == Predicate.FTRUE ? s.masks.all() : s.masks.none());
    } else if (compare.operand(0).type().isInt(1)) {
      s.set(compare, compareMasks(predicate, compare.operand(0), compare.operand(1)));
    } else if (scalarCompare(compare)) {
      setFromScc(compare);
    } else {
      s.set(compare, vectorCompare(compare));
    }
  }

  void setFromScc(Instruction condition) {
    s.set(condition, emit.salu(s.masks.select(), s.masks.all(), s.masks.none()));
    full.set(condition.id());
  }

  private Arg compareMasks(Predicate predicate, Value left, Value right) {
    Arg a = s.tuple(left);
    Arg b = s.tuple(right);
    return switch (predicate) {
      case NE -> emit.salu(s.masks.xor(), a, b);
      case EQ -> emit.salu(s.masks.xor(), emit.salu(s.masks.xor(), a, b), s.masks.all());
      case UGT, SLT -> emit.salu(s.masks.andNot(), a, b);
      case ULT, SGT -> emit.salu(s.masks.andNot(), b, a);
      case UGE, SLE -> emit.salu(s.masks.orNot(), a, b);
      default -> emit.salu(s.masks.orNot(), b, a);
    };
  }

  /** The operands of an integer compare, as narrow as their known bits allow. */
  private record Compared(Predicate predicate, Words left, Words right) {
    Compared swapped() {
      return new Compared(predicate.swapped(), /* left= */ right, /* right= */ left);
    }

    Opcode opcode(boolean scalar) {
      String relation = RELATIONS[predicate.outcomes()];
      if (!scalar && predicate == Predicate.NE) relation = "NE";
      return Opcode.valueOf(
          String.join(
              "",
              scalar ? "S_CMP_" : "V_CMP_",
              relation,
              predicate.isSigned() ? "_I" : "_U",
              left.size() == 1 ? "32" : "64"));
    }
  }

  private Compared integers(Instruction compare) {
    Predicate predicate = compare.predicate();
    Value left = compare.operand(0);
    Value right = compare.operand(1);
    if (left.type().bits() <= 32) {
      boolean signed = predicate.isSigned() || (predicate.isEquality() && s.isExtended(left, true));
      return new Compared(
          predicate, Words.of(s.extended(left, signed)), Words.of(s.extended(right, signed)));
    }
    Words a = s.get(left);
    Words b = s.get(right);
    if (left.type().isInt() && s.unsignedBits(left) <= 32 && s.unsignedBits(right) <= 32) {
      return new Compared(predicate.unsigned(), a.range(0, 1), b.range(0, 1));
    }
    if (left.type().isInt() && s.signedBits(left) <= 32 && s.signedBits(right) <= 32) {
      return new Compared(predicate, a.range(0, 1), b.range(0, 1));
    }
    int outcomes = predicate.outcomes();
    boolean highDecides =
        (Alu.is(b.low(), 0) && (outcomes == Predicate.LESS || outcomes == 3))
            || (Alu.is(b.low(), -1) && (outcomes == Predicate.GREATER || outcomes == 5));
    return highDecides
        ? new Compared(predicate, a.range(1, 1), b.range(1, 1))
        : new Compared(predicate, a, b);
  }

  /** Sets SCC from a compare, if the scalar unit can do it. */
  private boolean scalarCompare(Instruction compare) {
    if (!s.get(compare.operand(0)).isScalar() || !s.get(compare.operand(1)).isScalar()) {
      return false;
    }
    if (compare.is(Op.FCMP)) {
      if (compare.operand(0).type().bits() != 32 || !s.target.has(Opcode.S_CMP_LT_F32)) {
        return false;
      }
      Opcode opcode = floatOpcode("S_CMP_", compare.predicate(), 32);
      emit.saluEffect(opcode, s.word(compare.operand(0)), s.word(compare.operand(1)));
      return true;
    }
    Compared it = integers(compare);
    if (it.left().size() == 2 && !it.predicate().isEquality()) return false;
    emit.saluEffect(it.opcode(true), emit.tuple(it.left()), emit.tuple(it.right()));
    return true;
  }

  private static Opcode floatOpcode(String unit, Predicate predicate, int bits) {
    String relation = RELATIONS[predicate.outcomes()];
    return Opcode.valueOf(String.join("", unit, relation, "_F", Integer.toString(bits)));
  }

  private Slice vectorCompare(Instruction compare) {
    Value left = compare.operand(0);
    Value right = compare.operand(1);
    if (compare.is(Op.FCMP)) {
      boolean swap = s.get(right).isScalar();
      Predicate predicate = swap ? compare.predicate().swapped() : compare.predicate();
      Opcode opcode = floatOpcode("V_CMP_", predicate, left.type().bits());
      return new FloatSources(s).add(swap ? right : left).add(swap ? left : right).emit(opcode);
    }
    Compared it = integers(compare);
    if (left.type().isInt(16) && !it.left().low().equals(s.word(left))) {
      String relation = it.opcode(false).name();
      return emit.valu(Opcode.valueOf(relation.replace("32", "16")), s.word(left), s.word(right));
    }
    if (it.right().isScalar()) it = it.swapped();
    return emit.valu(it.opcode(false), emit.tuple(it.left()), emit.tuple(it.right()));
  }

  /** And, or and xor on i1, to which all arithmetic on it reduces. */
  void logic(Instruction operation) {
    s.set(operation, emitLogic(operation));
    if (isFull(operation.operand(0)) && isFull(operation.operand(1))) full.set(operation.id());
  }

  private boolean isFull(Value value) {
    return value instanceof Constant || isScalar(value);
  }

  private Slice emitLogic(Instruction operation) {
    Value left = operation.operand(0);
    Value right = operation.operand(1);
    boolean and = operation.is(Op.AND) || operation.is(Op.MUL);
    if (!and && !operation.is(Op.OR)) {
      return emit.salu(s.masks.xor(), s.tuple(left), s.tuple(right));
    }
    boolean swap = negated(left) != null;
    Value inverted = negated(swap ? left : right);
    Arg plain = s.tuple(swap ? right : left);
    if (inverted == null) {
      return emit.salu(and ? s.masks.and() : s.masks.or(), plain, s.tuple(right));
    }
    return emit.salu(and ? s.masks.andNot() : s.masks.orNot(), plain, s.tuple(inverted));
  }

  /** Sets SCC from a uniform condition. */
  void intoScc(Value condition) {
    if (isScalar(condition) && condition instanceof Instruction it) {
      if (it.op().isBinary()) {
        emitLogic(it);
        return;
      }
      if ((it.is(Op.ICMP) || it.is(Op.FCMP)) && scalarCompare(it)) return;
      if (it.is(Op.TRUNC)) {
        emit.saluEffect(Opcode.S_BITCMP1_B32, s.word(it.operand(0)), ZERO);
        return;
      }
    }
    emit.salu(s.masks.and(), s.tuple(condition), s.function.exec());
  }

  /** The mask of a condition with zeros for inactive lanes. */
  Slice activeLanes(Value condition) {
    if (isVectorCompare(condition)) {
      Slice mask = vectorCompare((Instruction) condition);
      emit.last().crossLane();
      return mask;
    }
    Arg mask = s.tuple(condition);
    Arg exec = s.function.exec();
    return Alu.is(mask, -1) ? emit.copy(Bank.SCALAR, exec) : emit.salu(s.masks.and(), mask, exec);
  }

  private boolean isVectorCompare(Value value) {
    return value instanceof Instruction it
        && (it.is(Op.FCMP) || it.is(Op.ICMP))
        && !full.get(it.id())
        && it.hasOneUse()
        && s.isNear(it)
        && !it.operand(0).type().isInt(1)
        && s.get(it).joined() instanceof Slice;
  }

  /** Ends the block with a branch, and says whether the taken edge is the false one. */
  boolean branch(Instruction branch) {
    Value condition = branch.operand(0);
    boolean inverted = negated(condition) != null;
    if (inverted) condition = Objects.requireNonNull(negated(condition));
    if (s.divergence.isDivergent(branch)) {
      emit.add(new Inst(Inst.Kind.DIVERGENT_BRANCH, Inst.NONE, s.tuple(condition)));
    } else if (isVectorCompare(condition)) {
      Slice vcc = emit.pinned(Bank.SCALAR, Register.VCC.index(), Words.of(activeLanes(condition)));
      emit.add(Inst.of(Opcode.S_CBRANCH_VCCNZ, Inst.NONE, vcc));
    } else {
      intoScc(condition);
      emit.add(Inst.of(Opcode.S_CBRANCH_SCC1));
    }
    return inverted;
  }

  void select(Instruction select) {
    Value condition = select.operand(0);
    if (!select.type().isInt(1)) {
      s.set(select, choose(condition, s.get(select.operand(1)), s.get(select.operand(2))));
      for (boolean signed : new boolean[] {false, true}) {
        if (s.isExtended(select.operand(1), signed) && s.isExtended(select.operand(2), signed)) {
          s.setExtended(select, signed);
        }
      }
      return;
    }
    Arg mask = s.tuple(condition);
    Arg yes = s.tuple(select.operand(1));
    Arg no = s.tuple(select.operand(2));
    Slice result;
    if (Alu.is(no, 0)) {
      result = emit.salu(s.masks.and(), mask, yes);
    } else if (Alu.is(yes, -1)) {
      result = emit.salu(s.masks.or(), mask, no);
    } else if (Alu.is(yes, 0)) {
      result = emit.salu(s.masks.andNot(), no, mask);
    } else if (Alu.is(no, -1)) {
      result = emit.salu(s.masks.orNot(), yes, mask);
    } else {
      Slice taken = emit.salu(s.masks.and(), mask, yes);
      result = emit.salu(s.masks.or(), taken, emit.salu(s.masks.andNot(), no, mask));
    }
    s.set(select, result);
    if (isFull(condition) && isFull(select.operand(1)) && isFull(select.operand(2))) {
      full.set(select.id());
    }
  }

  Words choose(Value condition, Words yes, Words no) {
    Value inner = negated(condition);
    if (inner != null) return choose(inner, no, yes);
    boolean scalar = yes.isScalar() && no.isScalar() && isScalar(condition);
    if (!scalar) return chooseByMask(s.tuple(condition), yes, no);
    if (yes.size() == 2 && yes.joined() != null && no.joined() != null) {
      Arg first = emit.tuple(yes);
      Arg second = emit.tuple(no);
      intoScc(condition);
      return Words.of(emit.salu(Opcode.S_CSELECT_B64, first, second));
    }
    intoScc(condition);
    return chooseByScc(yes, no);
  }

  Words chooseByScc(Words yes, Words no) {
    Arg[] words = yes.toArray();
    for (int i = 0; i < words.length; i++) {
      if (!words[i].equals(no.get(i))) {
        words[i] = emit.salu(Opcode.S_CSELECT_B32, words[i], no.get(i));
      }
    }
    return Words.of(words);
  }

  Words chooseByMask(Arg mask, Words yes, Words no) {
    Arg[] words = yes.toArray();
    for (int i = 0; i < words.length; i++) {
      if (words[i].equals(no.get(i)) || no.get(i) instanceof Arg.Undef) continue;
      words[i] = emit.valu(Opcode.V_CNDMASK_B32, no.get(i), words[i], mask);
    }
    return Words.of(words);
  }

  /** Chooses by a compare of machine operands of one or two words. */
  Words chooseIf(Predicate predicate, Words left, Words right, Words yes, Words no) {
    Compared it = new Compared(predicate, left, right);
    boolean scalar = left.isScalar() && right.isScalar() && yes.isScalar() && no.isScalar();
    if (scalar && (left.size() == 1 || predicate.isEquality())) {
      emit.saluEffect(it.opcode(true), emit.tuple(left), emit.tuple(right));
      return chooseByScc(yes, no);
    }
    Slice mask = emit.valu(it.opcode(false), emit.tuple(left), emit.tuple(right));
    if (!scalar) return chooseByMask(mask, yes, no);
    emit.salu(s.masks.and(), mask, s.function.exec());
    return chooseByScc(yes, no);
  }

  /** An i1 as a word: zero, or the given value. */
  Arg widen(Value condition, int whenTrue) {
    return choose(condition, Words.of(imm(whenTrue)), Words.of(ZERO)).low();
  }
}
