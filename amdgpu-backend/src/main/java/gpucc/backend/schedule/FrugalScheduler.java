package gpucc.backend.schedule;

import gpucc.backend.mir.Arg;
import gpucc.backend.mir.Inst;
import gpucc.backend.mir.IntList;
import gpucc.backend.mir.Slice;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;

/**
 * An order that needs few registers, for code whose source order needs too many. Whatever frees as
 * many VGPRs as it takes goes at once; whatever takes more waits until something asks for it.
 */
final class FrugalScheduler {
  private final List<Node> nodes;
  private final IntPredicate isLiveAfter;
  private final List<List<Node>> predecessors = new ArrayList<>();

  /** For each vector word, the unscheduled nodes that read it. */
  private final Map<Integer, List<Node>> readers = new HashMap<>();

  private final List<IntList> reads = new ArrayList<>();
  private final BitSet candidates = new BitSet();
  private final List<Inst> order = new ArrayList<>();

  FrugalScheduler(List<Node> nodes, IntPredicate isLiveAfter) {
    this.nodes = nodes;
    this.isLiveAfter = isLiveAfter;
    for (Node node : nodes) {
      predecessors.add(new ArrayList<>(2));
      reads.add(noteReads(node));
    }
    for (Node node : nodes) {
      for (Node.Edge edge : node.successors) predecessors.get(edge.to().index).add(node);
    }
  }

  private IntList noteReads(Node node) {
    IntList words = new IntList();
    for (Inst inst : node.insts) {
      for (Arg source : inst.sources()) {
        if (!source.isVector()) continue;
        for (int i = 0; i < source.size(); i++) {
          int word = ((Slice) source).firstWord() + i;
          List<Node> others = readersOf(word);
          if (!others.isEmpty() && others.getLast() == node) continue;
          others.add(node);
          words.add(word);
        }
      }
    }
    return words;
  }

  private List<Node> readersOf(int word) {
    return readers.computeIfAbsent(word, _ -> new ArrayList<>(2));
  }

  List<Inst> run() {
    candidates.set(0, nodes.size());
    issueFreeNodes();
    for (Node node : nodes) {
      if (!node.scheduled && (node.successors.isEmpty() || isDriver(node))) demand(node);
    }
    return order;
  }

  /** Arithmetic on several values asks for its inputs; loads and copies wait to be asked. */
  private boolean isDriver(Node node) {
    Inst inst = node.last();
    return inst.hasEffect() || (inst.isValu() && reads.get(node.index).size() > 2);
  }

  private void demand(Node wanted) {
    ArrayDeque<Node> stack = new ArrayDeque<>(List.of(wanted));
    while (!stack.isEmpty()) {
      Node node = stack.peek();
      if (node.scheduled) {
        stack.pop();
      } else if (node.waitingFor == 0) {
        issue(stack.pop());
        issueFreeNodes();
      } else {
        // The latest input is likely the deepest, so it is worked out while least is live.
        for (Node earlier : predecessors.get(node.index)) {
          if (!earlier.scheduled) stack.push(earlier);
        }
      }
    }
  }

  private void issueFreeNodes() {
    for (int i = candidates.nextSetBit(0); i >= 0; i = candidates.nextSetBit(0)) {
      candidates.clear(i);
      Node node = nodes.get(i);
      if (!node.scheduled && node.waitingFor == 0 && isFree(node)) issue(node);
    }
  }

  private boolean isFree(Node node) {
    Inst inst = node.last();
    if (inst.touchesFixedRegisters()) return false;
    int growth = 0;
    for (Arg result : inst.results()) {
      if (result.isVector()) {
        growth += result.size();
      } else if (!inst.isValu() || result == inst.results()[0]) {
        return false;
      }
    }
    IntList words = reads.get(node.index);
    if (inst.isCopy() && !words.isEmpty()) return true;
    for (int i = 0; i < words.size(); i++) {
      if (readersOf(words.get(i)).size() == 1 && !isLiveAfter.test(words.get(i))) growth--;
    }
    return growth <= 0;
  }

  private void issue(Node node) {
    node.scheduled = true;
    order.addAll(node.insts);
    IntList words = reads.get(node.index);
    for (int i = 0; i < words.size(); i++) {
      List<Node> others = readersOf(words.get(i));
      others.remove(node);
      if (others.size() == 1) candidates.set(others.getFirst().index);
    }
    for (Node.Edge edge : node.successors) {
      if (--edge.to().waitingFor == 0) candidates.set(edge.to().index);
    }
  }
}
