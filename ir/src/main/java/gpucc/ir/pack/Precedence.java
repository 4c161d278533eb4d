package gpucc.ir.pack;

import gpucc.ir.Block;
import gpucc.ir.Instruction;
import gpucc.ir.Op;
import gpucc.ir.analysis.AliasAnalysis;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;

/** What must come before what in a block, by data and by the order of side effects. */
final class Precedence {
  private final List<Instruction> instructions = new ArrayList<>();
  private final Map<Instruction, Integer> positions = new HashMap<>();
  private final List<List<Integer>> before = new ArrayList<>();

  Precedence(Block block) {
    int lastEffect = -1;
    List<Integer> reads = new ArrayList<>();
    for (Instruction i = block.firstNonPhi(); i != null && !i.op().isTerminator(); i = i.next()) {
      int position = instructions.size();
      List<Integer> needs = new ArrayList<>(3);
      for (int n = 0; n < i.operandCount(); n++) {
        Integer source =
            i.operand(n) instanceof Instruction operand ? positions.get(operand) : null;
        if (source != null) needs.add(source);
      }
      if (!i.isPure() && !i.is(Op.ALLOCA) && !AliasAnalysis.isInvariant(i)) {
        if (lastEffect >= 0) needs.add(lastEffect);
        if (i.hasSideEffects()) {
          needs.addAll(reads);
          reads.clear();
          lastEffect = position;
        } else {
          reads.add(position);
        }
      }
      instructions.add(i);
      positions.put(i, position);
      before.add(needs);
    }
  }

  List<Instruction> instructions() {
    return instructions;
  }

  /**
   * How many of the given operations lie on the longest path to each instruction, itself included.
   * Two operations on one level are independent, and no set of such pairs can form a cycle.
   */
  Map<Instruction, Integer> levels(Map<Instruction, Operation> counted) {
    int[] levels = new int[instructions.size()];
    Map<Instruction, Integer> result = new HashMap<>();
    for (int n = 0; n < levels.length; n++) {
      for (int source : before.get(n)) levels[n] = Math.max(levels[n], levels[source]);
      if (counted.containsKey(instructions.get(n))) result.put(instructions.get(n), ++levels[n]);
    }
    return result;
  }

  /** Brings the two of each pair together, and otherwise keeps the order as far as it can. */
  void reorder(Map<Instruction, Instruction> pairs, Instruction terminator) {
    int count = instructions.size();
    int[] leaders = new int[count];
    for (int n = 0; n < count; n++) {
      leaders[n] = Math.max(n, positions.getOrDefault(pairs.get(instructions.get(n)), n));
    }
    int[] waiting = new int[count];
    List<List<Integer>> after = new ArrayList<>();
    for (int n = 0; n < count; n++) after.add(new ArrayList<>(2));
    for (int n = 0; n < count; n++) {
      waiting[leaders[n]] += before.get(n).size();
      for (int source : before.get(n)) after.get(leaders[source]).add(leaders[n]);
    }
    PriorityQueue<Integer> ready = new PriorityQueue<>();
    for (int n = 0; n < count; n++) {
      if (leaders[n] == n && waiting[n] == 0) ready.add(n);
    }
    while (!ready.isEmpty()) {
      int next = ready.remove();
      Instruction partner = pairs.get(instructions.get(next));
      if (partner != null) partner.moveBefore(terminator);
      instructions.get(next).moveBefore(terminator);
      for (int user : after.get(next)) {
        if (--waiting[user] == 0) ready.add(user);
      }
    }
  }
}
