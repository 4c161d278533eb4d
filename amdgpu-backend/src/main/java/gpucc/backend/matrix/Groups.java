package gpucc.backend.matrix;

import gpucc.ir.Instruction;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Instructions that are to become one. Each group stands together, after all that it needs. */
final class Groups {
  private static final int FARTHEST = 1000;

  private final Map<Instruction, List<Instruction>> groups = new HashMap<>();

  void add(List<Instruction> adjacent) {
    for (Instruction member : adjacent) groups.put(member, adjacent);
  }

  /** Whether an instruction belongs with the one before it. */
  boolean continues(Instruction it) {
    return groupOf(it).getFirst() != it;
  }

  private List<Instruction> groupOf(Instruction it) {
    List<Instruction> group = groups.get(it);
    return group != null ? group : List.of(it);
  }

  /** Makes one group of those of two instructions, unless that would change the program. */
  boolean join(Instruction one, Instruction other) {
    Instruction afterOne = one;
    Instruction afterOther = other;
    for (int distance = 0; distance < FARTHEST; distance++) {
      if (afterOne == other) return sink(groupOf(one), groupOf(other));
      if (afterOther == one) return sink(groupOf(other), groupOf(one));
      afterOne = afterOne == null ? null : afterOne.next();
      afterOther = afterOther == null ? null : afterOther.next();
    }
    return false;
  }

  /** Moves the first group down to the second, and past that what depends on the first. */
  private boolean sink(List<Instruction> first, List<Instruction> second) {
    Set<Instruction> moving = new LinkedHashSet<>(first);
    Instruction it = first.getLast().next();
    while (it != null && it != second.getFirst()) {
      List<Instruction> group = groupOf(it);
      if (needsAny(group, moving)) {
        if (it.hasSideEffects() || it.mayReadMemory()) return false;
        moving.addAll(group);
      }
      it = group.getLast().next();
    }
    if (needsAny(second, moving)) return false;
    List<Instruction> dependent = new ArrayList<>(moving).subList(first.size(), moving.size());
    for (Instruction member : first) member.moveBefore(second.getFirst());
    for (Instruction user : dependent.reversed()) user.moveAfter(second.getLast());
    add(Stream.concat(first.stream(), second.stream()).toList());
    return true;
  }

  private static boolean needsAny(List<Instruction> group, Set<Instruction> values) {
    for (Instruction it : group) {
      for (int i = 0; i < it.operandCount(); i++) {
        if (it.operand(i) instanceof Instruction operand && values.contains(operand)) return true;
      }
    }
    return false;
  }
}
