package gpucc.ir.analysis;

import gpucc.ir.Block;
import gpucc.ir.Function;
import gpucc.ir.Instruction;
import gpucc.ir.Module;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Which defined functions call or mention which, with cycles found by Tarjan's algorithm. */
public final class CallGraph {
  private static final class Node {
    final Function function;
    final List<Node> callees = new ArrayList<>();
    int calls;
    int index;
    int lowest;
    boolean open;
    boolean recursive;

    Node(Function function) {
      this.function = function;
    }
  }

  private final Map<Function, Node> nodes = new HashMap<>();
  private final List<Function> order = new ArrayList<>();
  private final List<Node> stack = new ArrayList<>();
  private int visited;

  public CallGraph(Module module) {
    List<Node> all = new ArrayList<>();
    for (Function function : module.definedFunctions()) {
      all.add(new Node(function));
      nodes.put(function, all.getLast());
    }
    for (Node node : all) {
      for (Block block : node.function.blocks()) {
        for (Instruction i = block.first(); i != null; i = i.next()) {
          for (int n = 0; n < i.operandCount(); n++) {
            Node callee = i.operand(n) instanceof Function function ? nodes.get(function) : null;
            if (callee == null) continue;
            callee.calls++;
            node.callees.add(callee);
          }
        }
      }
    }
    for (Node node : all) {
      if (node.index == 0) visit(node);
    }
  }

  private void visit(Node node) {
    node.index = ++visited;
    node.lowest = node.index;
    node.open = true;
    stack.add(node);
    for (Node callee : node.callees) {
      if (callee.index == 0) visit(callee);
      if (callee.open) {
        node.lowest = Math.min(node.lowest, callee.lowest);
        node.recursive = true;
      }
    }
    while (node.lowest == node.index && node.open) {
      Node member = stack.removeLast();
      member.open = false;
      order.add(member.function);
    }
  }

  /** Each function after those that it mentions, except within a cycle. */
  public List<Function> calleesFirst() {
    return order;
  }

  public boolean isRecursive(Function function) {
    Node node = nodes.get(function);
    return node != null && node.recursive;
  }

  /** How often the code mentions the function. */
  public int callCount(Function function) {
    Node node = nodes.get(function);
    return node == null ? 0 : node.calls;
  }
}
