package gpucc.ir.memory;

import gpucc.ir.Builder;
import gpucc.ir.Constant;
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
  private static final int MOST_CHOICES_IN_ALL = 256;
  private static final int LARGEST_ARRAY = 128;

  private record Indexed(Instruction access, Value offset, List<Long> choices) {}

  private SmallArrays() {}

  public static void run(Function function) {
    ValueFacts facts = new ValueFacts(function);
    for (Instruction alloca : AllocaUses.allocas(function)) {
      AllocaUses uses = AllocaUses.of(alloca);
      if (uses != null && uses.hasVariableOffset() && alloca.allocation().size() <= LARGEST_ARRAY) {
        rewrite(alloca, uses, facts);
      }
    }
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
