package gpucc.backend.schedule;

import gpucc.backend.mir.Inst;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One instruction, or the run from a writer of SCC to its last reader, which moves as a whole. */
final class Node {
  /** The successor may start so many instructions after this node. */
  record Edge(Node to, int latency) {}

  final int index;
  final List<Inst> insts;
  final List<Edge> successors = new ArrayList<>(2);
  int waitingFor;
  int readyAt;
  boolean scheduled;

  /** The index of the first load that this node is or leads to, or -1. */
  int leadsToLoad = -1;

  /** The registers that the node adds to the demand in source order: scalar, then vector. */
  final int[] growth = new int[2];

  /** The registers that its results take. */
  final int[] defined = new int[2];

  /** For how long it takes the matrix unit. */
  int matrixSlots;

  /** Moving this node up did not fit, and is not tried again before this many are scheduled. */
  int retryAt;

  /** Where it is the last to read a VGPR, the node before it that reads that word too. */
  @Nullable Node otherReader;

  private int sharedWord;

  Node(int index, List<Inst> insts) {
    this.index = index;
    this.insts = insts;
  }

  Inst last() {
    return insts.getLast();
  }

  void readsAfter(@Nullable Node earlier, int word) {
    if (earlier == null || earlier.scheduled) return;
    if (earlier.sharedWord == word) earlier.otherReader = null;
    otherReader = earlier;
    sharedWord = word;
  }

  void precedes(Node later, int latency) {
    if (later == this) return;
    successors.add(new Edge(later, latency));
    later.waitingFor++;
  }
}
