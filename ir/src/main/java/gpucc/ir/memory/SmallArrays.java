package gpucc.ir.memory;

import gpucc.ir.Builder;
import gpucc.ir.Constant;
import gpucc.ir.Flags;
import gpucc.ir.Function;
import gpucc.ir.Instruction;
import gpucc.ir.Op;
import gpucc.ir.Predicate;
import gpucc.ir.Type;
import gpucc.ir.Value;
import gpucc.ir.analysis.KnownBits;
import gpucc.ir.analysis.ValueFacts;
import gpucc.ir.edit.DeadCode;
import gpucc.ir.memory.AllocaUses.Access;
import java.util.ArrayList;
import java.util.List;

/**
 * Reaches the elements of a short local array through selects where the index is not constant, so
 * that the array can leave scratch memory, whose accesses take hundreds of cycles.
 */
public final class SmallArrays {
  private static final int MOST_CHOICES = 16;
  private static final int MOST_CHOICES_IN_ALL = 384;
  private static final int LARGEST_ARRAY = 128;

  private record Indexed(Instruction access, Value offset, List<Long> choices) {}

  private SmallArrays() {}

  public static void run(Function function) {
    ValueFacts facts = new ValueFacts(function);
    for (Instruction alloca : AllocaUses.allocas(function)) {
      AllocaUses uses = AllocaUses.of(alloca);
      if (uses != null && uses.hasVariableOffset() && alloca.allocation().size() <= LARGEST_ARRAY) {
        AllocaUses words = packIntoWords(alloca, uses, facts) ? AllocaUses.of(alloca) : uses;
        if (words != null) rewrite(alloca, words, facts);
      }
    }
  }

  /**
   * Turns the accesses to bytes or shorts into accesses to their words, of which there are fewer.
   */
  private static boolean packIntoWords(Instruction alloca, AllocaUses uses, ValueFacts facts) {
    long size = alloca.allocation().size();
    long choices = 0;
    for (Access access : uses.accesses()) {
      Instruction i = access.instruction();
      if (!i.op().isMemoryAccess()) return false;
      if (access.offset() != AllocaUses.VARIABLE) {
        if (access.size() < 4 && !isPart(i, access.offset())) return false;
      } else if (isPart(i, ~facts.of(offsetIn(alloca, i.pointer(), Builder.before(i))).zeros())) {
        choices += size / 4 * (access.writes() ? 2 : 1); // A store reads its word first.
      } else {
        return false;
      }
    }
    if (size % 4 != 0 || size / 4 > MOST_CHOICES || choices > MOST_CHOICES_IN_ALL) return false;
    for (Access access : uses.accesses()) {
      if (access.size() < 4) widen(alloca, access.instruction());
    }
    return true;
  }

  private static boolean isPart(Instruction access, long offsetBits) {
    return access.accessType().isInt(8) || (access.accessType().isInt(16) && offsetBits % 2 == 0);
  }

  private static void widen(Instruction alloca, Instruction access) {
    Builder builder = Builder.before(access);
    Value offset = offsetIn(alloca, access.pointer(), builder);
    Value pointer = builder.ptrAdd(alloca, builder.binary(Op.AND, offset, -4), Flags.INBOUNDS);
    Value shift = builder.shl(builder.binary(Op.AND, offset, 3), 3);
    Value word = builder.load(Type.I32, pointer, 1);
    Type type = access.accessType();
    if (access.is(Op.LOAD)) {
      access.replaceWith(builder.trunc(builder.binary(Op.LSHR, word, shift), type));
      return;
    }
    Value mask = builder.binary(Op.SHL, Constant.i32(KnownBits.lowMask(type.bits())), shift);
    Value part = builder.binary(Op.SHL, builder.zext(access.operand(1), Type.I32), shift);
    // The other parts may never have been written.
    Value kept =
        builder.and(builder.emit(Op.FREEZE, Type.I32, Flags.NONE, null, word), builder.not(mask));
    builder.store(pointer, builder.or(kept, part), 1);
    access.erase();
  }

  private static void rewrite(Instruction alloca, AllocaUses uses, ValueFacts facts) {
    List<Indexed> indexed = new ArrayList<>();
    int total = 0;
    for (Access access : uses.accesses()) {
      if (access.offset() != AllocaUses.VARIABLE) continue;
      Instruction i = access.instruction();
      if (!i.op().isMemoryAccess()) return;
      Value offset = offsetIn(alloca, i.pointer(), Builder.before(i));
      KnownBits known = facts.of(offset);
      List<Long> choices = new ArrayList<>();
      for (long at = Math.max(0, known.min());
          at <= Math.min(known.max(), alloca.allocation().size() - access.size());
          at++) {
        if ((at & known.zeros()) == 0 && (~at & known.ones()) == 0) choices.add(at);
      }
      total += choices.size();
      if (choices.size() > MOST_CHOICES || total > MOST_CHOICES_IN_ALL) return;
      indexed.add(new Indexed(i, offset, choices));
    }
    for (Indexed each : indexed) expand(alloca, each);
    DeadCode.eraseUnused(uses.pointers().reversed());
  }

  private static Value offsetIn(Instruction alloca, Value pointer, Builder builder) {
    if (pointer == alloca) return Constant.i32(0);
    Instruction step = (Instruction) pointer;
    Value inner = offsetIn(alloca, step.operand(0), builder);
    return step.is(Op.PTRADD)
        ? builder.add(inner, builder.trunc(step.operand(1), Type.I32))
        : inner;
  }

  private static void expand(Instruction alloca, Indexed indexed) {
    Instruction access = indexed.access();
    Builder builder = Builder.before(access);
    Value result = Constant.undef(access.type());
    if (access.is(Op.LOAD)) {
      result = choose(builder, alloca, indexed, indexed.choices());
    } else {
      for (long at : indexed.choices()) {
        Value element = builder.offset(alloca, at);
        Value old = builder.load(access.accessType(), element, 1);
        builder.store(
            element,
            builder.select(
                builder.compare(Predicate.EQ, indexed.offset(), at), access.operand(1), old),
            1);
      }
    }
    access.replaceWith(result);
  }

  /** A tree of selects with one test for each level, on a bit of the offset. */
  private static Value choose(
      Builder builder, Instruction alloca, Indexed indexed, List<Long> choices) {
    Type type = indexed.access().type();
    if (choices.isEmpty()) return Constant.undef(type);
    if (choices.size() == 1) {
      return builder.load(type, builder.offset(alloca, choices.getFirst()), 1);
    }
    long bit = Long.highestOneBit(choices.getFirst() ^ choices.getLast());
    int middle = 0;
    while ((choices.get(middle) & bit) == 0) middle++;
    Value below = choose(builder, alloca, indexed, choices.subList(0, middle));
    Value above = choose(builder, alloca, indexed, choices.subList(middle, choices.size()));
    return builder.select(
        builder.compare(Predicate.NE, builder.binary(Op.AND, indexed.offset(), bit), 0),
        above,
        below);
  }
}
