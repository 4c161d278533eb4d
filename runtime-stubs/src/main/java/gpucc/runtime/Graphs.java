package gpucc.runtime;

import gpucc.emulator.memory.NativeMemory;
import gpucc.runtime.Graph.Node;
import java.util.ArrayList;
import java.util.List;

/** The calls that build, instantiate and launch graphs. */
final class Graphs {
  private static final int TOPOLOGY_CHANGED = 2;

  /** A graph's nodes in the order in which they run, and the work that each does by now. */
  private record Executable(List<Node> order, List<Runnable> work) {
    static Executable of(Graph graph) {
      Executable executable = new Executable(graph.schedule(), new ArrayList<>());
      for (Node node : executable.order) executable.work.add(node.work);
      return executable;
    }
  }

  private final Streams streams;
  private final Launches launches;
  private final Copies copies;
  private final Handles<Graph> graphs = new Handles<>(Handles.Kind.GRAPH);
  private final Handles<Node> nodes = new Handles<>(Handles.Kind.NODE);
  private final Handles<Executable> executables = new Handles<>(Handles.Kind.EXECUTABLE);

  Graphs(Streams streams, Launches launches, Copies copies) {
    this.streams = streams;
    this.launches = launches;
    this.copies = copies;
  }

  boolean handle(String function, Arguments a) {
    switch (function) {
      case "hipStreamEndCapture" -> a.setWord(1, graphs.add(streams.endCapture(a.word(0))));
      case "hipGraphCreate" -> a.setWord(0, graphs.add(new Graph()));
      case "hipGraphClone" -> a.setWord(0, graphs.add(graphs.get(a.word(1)).copy()));
      case "hipGraphDestroy" -> {
        for (Node node : graphs.remove(a.word(0)).nodes) {
          if (node.handle != 0) nodes.remove(node.handle);
        }
      }
      case "hipGraphAddEmptyNode" -> addNode(a, () -> {});
      case "hipGraphAddKernelNode" -> addNode(a, launches.ofNode(a.pointer(4)));
      case "hipGraphAddMemcpyNode" -> addNode(a, copies.ofBox(a.pointer(4)));
      case "hipGraphAddMemcpyNode1D" ->
          addNode(a, copies.ofBytes(a.word(4), a.word(5), a.word(6), a.integer(7)));
      case "hipGraphAddMemsetNode" -> addNode(a, copies.ofFillNode(a.pointer(4)));
      case "hipGraphAddHostNode" ->
          addNode(
              a,
              new HostCall(
                  NativeMemory.getLong(a.pointer(4)), NativeMemory.getLong(a.word(4) + 8)));
      case "hipGraphAddChildGraphNode" -> {
        List<Runnable> child = Executable.of(graphs.get(a.word(4))).work;
        addNode(a, () -> child.forEach(Runnable::run));
      }
      case "hipGraphAddDependencies" -> {
        for (int i = 0; i < a.word(3); i++) node(a.pointer(1), i).precede(node(a.pointer(2), i));
      }
      case "hipGraphGetNodes" -> listNodes(graphs.get(a.word(0)), a.word(1), a.pointer(2));
      case "hipGraphInstantiate", "hipGraphInstantiateWithFlags" ->
          a.setWord(0, executables.add(Executable.of(graphs.get(a.word(1)))));
      case "hipGraphExecKernelNodeSetParams" -> {
        Executable executable = executables.get(a.word(0));
        int place = executable.order.indexOf(nodes.get(a.word(1)));
        HipError.INVALID_VALUE.unless(place >= 0);
        executable.work.set(place, launches.ofNode(a.pointer(2)));
      }
      case "hipGraphExecUpdate" -> update(executables.get(a.word(0)).work, a);
      case "hipGraphUpload" -> executables.get(a.word(0));
      case "hipGraphLaunch" -> {
        for (Runnable work : executables.get(a.word(0)).work) streams.submit(a.word(1), work);
      }
      case "hipGraphExecDestroy" -> executables.remove(a.word(0));
      default -> {
        return false;
      }
    }
    return true;
  }

  /**
   * Each such call starts with the result, the graph, and a list of dependencies with its length.
   */
  private void addNode(Arguments a, Runnable work) {
    List<Node> earlier = new ArrayList<>();
    for (int i = 0; i < a.word(3); i++) earlier.add(node(a.pointer(2), i));
    Node node = graphs.get(a.word(1)).add(work);
    for (Node dependency : earlier) dependency.precede(node);
    a.setWord(0, handleOf(node));
  }

  private Node node(long list, int index) {
    return nodes.get(NativeMemory.getLong(list + 8L * index));
  }

  private long handleOf(Node node) {
    if (node.handle == 0) node.handle = nodes.add(node);
    return node.handle;
  }

  private void listNodes(Graph graph, long list, long countAddress) {
    long room = list == 0 ? 0 : NativeMemory.getLong(countAddress);
    int count = graph.nodes.size();
    for (int i = 0; i < room; i++) {
      NativeMemory.putLong(list + 8L * i, i < count ? handleOf(graph.nodes.get(i)) : 0);
    }
    NativeMemory.putLong(countAddress, list == 0 ? count : Math.min(count, room));
  }

  private void update(List<Runnable> work, Arguments a) {
    List<Runnable> changed = Executable.of(graphs.get(a.word(1))).work;
    boolean fits = changed.size() == work.size();
    a.setWord(2, 0);
    a.setInteger(3, fits ? 0 : TOPOLOGY_CHANGED);
    HipError.GRAPH_UPDATE_FAILURE.unless(fits);
    work.clear();
    work.addAll(changed);
  }
}
