package gpucc.runtime;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Pieces of work, and the order among them that the program asked for. */
final class Graph {
  /** One piece of work. */
  static final class Node {
    final Runnable work;
    private final List<Node> followers = new ArrayList<>();
    private int dependencies;

    /** 0 until the program has been given one. */
    long handle;

    private Node(Runnable work) {
      this.work = work;
    }

    void precede(Node follower) {
      followers.add(follower);
      follower.dependencies++;
    }
  }

  final List<Node> nodes = new ArrayList<>();

  /** Whether streams still add to it. */
  boolean capturing;

  Node add(Runnable work) {
    nodes.add(new Node(work));
    return nodes.getLast();
  }

  /** Adds work that follows the last. */
  void append(Runnable work) {
    Node node = add(work);
    if (nodes.size() > 1) nodes.get(nodes.size() - 2).precede(node);
  }

  Graph copy() {
    Graph copy = new Graph();
    Map<Node, Node> twins = new HashMap<>();
    for (Node node : nodes) twins.put(node, copy.add(node.work));
    twins.forEach((node, twin) -> node.followers.stream().map(twins::get).forEach(twin::precede));
    return copy;
  }

  /** The nodes in an order that keeps their dependencies. A cycle is refused. */
  List<Node> schedule() {
    List<Node> order = new ArrayList<>();
    Map<Node, Integer> satisfied = new HashMap<>();
    ArrayDeque<Node> ready = new ArrayDeque<>();
    for (Node node : nodes) {
      if (node.dependencies == 0) ready.add(node);
    }
    while (!ready.isEmpty()) {
      order.add(ready.remove());
      for (Node follower : order.getLast().followers) {
        if (satisfied.merge(follower, 1, Integer::sum) == follower.dependencies) {
          ready.add(follower);
        }
      }
    }
    HipError.INVALID_VALUE.unless(order.size() == nodes.size());
    return order;
  }
}
