package gpucc.backend.mir;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A basic block in two graphs. Logical edges are the ones a lane follows, and vector values live
 * along them. Linear edges are the ones the wave follows, through both sides of a divergent branch,
 * and scalar values live along them. In both, a conditional branch's taken edge comes first.
 */
public final class MachineBlock {
  private final List<MachineBlock> logicalPredecessors = new ArrayList<>(2);
  private final List<MachineBlock> logicalSuccessors = new ArrayList<>(2);
  private final List<MachineBlock> linearPredecessors = new ArrayList<>(2);
  private final List<MachineBlock> linearSuccessors = new ArrayList<>(2);
  private final List<MachinePhi> phis = new ArrayList<>();
  private final @Nullable MachineLoop loop;
  private List<Inst> insts = new ArrayList<>();
  private @Nullable MachineBlock dominator;
  private int index;
  private boolean rare;

  public MachineBlock(@Nullable MachineLoop loop) {
    this.loop = loop;
  }

  /** The position in the function's order, which is topological but for back edges. */
  public int index() {
    return index;
  }

  void setIndex(int index) {
    this.index = index;
  }

  /** The innermost loop that holds this block. */
  public @Nullable MachineLoop loop() {
    return loop;
  }

  /** Whether it should spill rather than take registers that cost the other blocks a wave. */
  public boolean isRare() {
    return rare;
  }

  public void markRare() {
    rare = true;
  }

  public int loopDepth() {
    return loop == null ? 0 : loop.depth();
  }

  /** The immediate dominator in the logical graph. */
  public @Nullable MachineBlock dominator() {
    return dominator;
  }

  public void setDominator(MachineBlock dominator) {
    this.dominator = dominator;
  }

  public List<MachinePhi> phis() {
    return phis;
  }

  /** The instructions; the last one is the terminator. */
  public List<Inst> insts() {
    return insts;
  }

  public void setInsts(List<Inst> insts) {
    this.insts = insts;
  }

  public Inst terminator() {
    return insts.getLast();
  }

  /** Adds an instruction before the terminator, and before the compare that the branch reads. */
  public void addBeforeBranch(Inst inst) {
    int position = insts.size() - 1;
    if (terminator().readsScc()) {
      do {
        position--;
      } while (!insts.get(position).writesScc());
    }
    insts.add(position, inst);
  }

  public List<MachineBlock> predecessors(boolean linear) {
    return linear ? linearPredecessors : logicalPredecessors;
  }

  public List<MachineBlock> successors(boolean linear) {
    return linear ? linearSuccessors : logicalSuccessors;
  }

  public List<MachineBlock> logicalSuccessors() {
    return logicalSuccessors;
  }

  public List<MachineBlock> linearSuccessors() {
    return linearSuccessors;
  }

  public void addLogicalEdge(MachineBlock to) {
    logicalSuccessors.add(to);
    to.logicalPredecessors.add(this);
  }

  public void addLinearEdge(MachineBlock to) {
    linearSuccessors.add(to);
    to.linearPredecessors.add(this);
  }

  @Override
  public String toString() {
    return "bb." + index;
  }
}
