package gpucc.backend.flow;

import gpucc.ir.AddressSpace;
import gpucc.ir.Argument;
import gpucc.ir.Block;
import gpucc.ir.Function;
import gpucc.ir.Instruction;
import gpucc.ir.Intrinsic;
import gpucc.ir.Local;
import gpucc.ir.Op;
import gpucc.ir.Use;
import gpucc.ir.Value;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * Which values may differ between the active lanes of a wave. Divergence spreads through operands;
 * from a branch to the phis where disjoint paths from it join; and from a loop that lanes leave at
 * different times to the outside uses of everything defined in it.
 */
public final class Divergence {
  private final BlockOrder order;
  private final int waveSize;
  private final BitSet agreeing = new BitSet();
  private final BitSet values = new BitSet();
  private final BitSet joins = new BitSet();
  private final BitSet loops = new BitSet();
  private final Set<List<Integer>> explored = new HashSet<>();
  private final ArrayDeque<Local> work = new ArrayDeque<>();

  /** What a caller knows about an instruction's result. */
  public enum Hint {
    NONE,
    /** Lanes differ, whatever the operands are. */
    DIFFERS,
    /** They differ only if the operands do. */
    FOLLOWS,
    /** They never differ. */
    AGREES
  }

  public Divergence(Function function, BlockOrder order, int waveSize) {
    this(function, order, waveSize, _ -> Hint.NONE);
  }

  /** The wave size may be less than the hardware's, to ask about aligned parts of a wave. */
  public Divergence(
      Function function,
      BlockOrder order,
      int waveSize,
      java.util.function.Function<Instruction, Hint> hints) {
    this.order = order;
    this.waveSize = waveSize;
    for (Block block : order.blocks()) {
      for (Instruction instruction : block) {
        switch (hints.apply(instruction)) {
          case DIFFERS -> add(instruction);
          case AGREES -> agreeing.set(instruction.id());
          case NONE -> {
            if (isSource(instruction)) mark(instruction);
          }
          case FOLLOWS -> {}
        }
      }
    }
    if (!function.isKernel()) {
      for (Argument argument : function.arguments()) mark(argument);
    }
    while (!work.isEmpty()) {
      Local value = work.pop();
      if (value instanceof Instruction branch && branch.is(Op.CONDBR)) splitAt(branch.block());
      for (Use use = value.firstUse(); use != null; use = use.next()) {
        // Lanes that read one lane get one value.
        if (use.index() == 0 || !use.user().is(Intrinsic.MASKED_BPERMUTE)) mark(use.user());
      }
    }
  }

  /** For a conditional branch: whether lanes may go both ways. */
  public boolean isDivergent(Value value) {
    return value instanceof Local local && values.get(local.id());
  }

  /** Whether all lanes that run a block together see the same value. */
  public boolean isUniformAt(Value value, int block) {
    return !isDivergent(value)
        && !(value instanceof Instruction it && leavesDivergentLoop(it.block().id(), block));
  }

  /** Whether the lanes that run a block together may have come from different predecessors. */
  public boolean isJoin(Block block) {
    return joins.get(block.id());
  }

  public boolean isDivergentLoop(int header) {
    return loops.get(header);
  }

  /** Whether lanes leave a loop at different times on the way from one block to another. */
  public boolean leavesDivergentLoop(int from, int to) {
    for (int loop = order.loopOf(from); !order.contains(loop, to); loop = order.parent(loop)) {
      if (loops.get(loop)) return true;
    }
    return false;
  }

  private boolean isSource(Instruction instruction) {
    return switch (instruction.op()) {
      case ATOMICRMW, CMPXCHG, CALL -> true;
      case LOAD -> {
        int space = instruction.pointer().type().addressSpace();
        boolean perLane = space == AddressSpace.PRIVATE || space == AddressSpace.FLAT;
        yield perLane || !instruction.isSimpleAccess();
      }
      // On gfx1250 the flat address of private memory holds the lane.
      case ADDRSPACECAST -> instruction.operand(0).type().addressSpace() == AddressSpace.PRIVATE;
      case INTRINSIC -> differsByLane(instruction);
      default -> false;
    };
  }

  private boolean differsByLane(Instruction call) {
    Function function = call.function();
    int row = function.requiredWorkgroupSize(0);
    int plane = row * function.requiredWorkgroupSize(1);
    return switch (call.intrinsic()) {
      case AMDGCN_WORKITEM_ID_Y -> row == 0 || row % waveSize != 0;
      case AMDGCN_WORKITEM_ID_Z -> plane == 0 || plane % waveSize != 0;
      case AMDGCN_WORKITEM_ID_X,
          AMDGCN_MBCNT_LO,
          AMDGCN_MBCNT_HI,
          AMDGCN_WRITELANE,
          AMDGCN_DS_PERMUTE,
          AMDGCN_DS_BPERMUTE,
          AMDGCN_DS_SWIZZLE,
          AMDGCN_UPDATE_DPP,
          AMDGCN_PERMLANE16,
          AMDGCN_PERMLANEX16,
          AMDGCN_PERMLANE64,
          GPUCC_MATRIX_PRODUCT ->
          true;
      default -> call.isAssembly();
    };
  }

  private void mark(Local value) {
    if (values.get(value.id())
        || value.is(Intrinsic.AMDGCN_READFIRSTLANE)
        || value.is(Intrinsic.AMDGCN_READLANE)
        || value.is(Intrinsic.AMDGCN_BALLOT)
        || value.is(Intrinsic.MASKED_BALLOT)
        || agreeing.get(value.id())) {
      return;
    }
    add(value);
  }

  private void add(Local value) {
    values.set(value.id());
    work.push(value);
  }

  private void splitAt(Block branch) {
    Paths paths = new Paths(order.loopOf(branch.id()));
    for (Block target : branch.successors()) paths.follow(branch, target, target.id());
    paths.run();
  }

  private void markJoin(Block block) {
    if (joins.get(block.id())) return;
    joins.set(block.id());
    for (Instruction phi : block.phis()) mark(phi);
  }

  private void markLoop(int loop) {
    if (loops.get(loop)) return;
    loops.set(loop);
    Paths paths = new Paths(order.parent(loop));
    for (int id = loop; id <= order.latch(loop); id++) {
      Block block = order.blocks().get(id);
      for (Instruction instruction : block) {
        for (Use use = instruction.firstUse(); use != null; use = use.next()) {
          if (!order.contains(loop, use.user().block().id())) mark(use.user());
        }
      }
      for (Block exit : block.successors()) {
        if (order.contains(loop, exit.id())) continue;
        markJoin(exit);
        paths.follow(block, exit, exit.id());
      }
    }
    paths.run();
  }

  /** Labels each block with the path that reaches it, until the paths have become one again. */
  private final class Paths {
    private final int loop;
    private final TreeMap<Integer, Integer> frontier = new TreeMap<>();

    Paths(int loop) {
      this.loop = loop;
    }

    void follow(Block from, Block to, int label) {
      if (to.id() <= from.id()) return;
      if (!order.contains(loop, to.id())) {
        markLoop(loop);
        return;
      }
      if (onlyLeadsOn(to)) {
        arrive(to.successors().getFirst(), label);
      } else {
        arrive(to, label);
      }
    }

    /** Side exits that the order puts last would otherwise pile up in the frontier. */
    private boolean onlyLeadsOn(Block block) {
      if (block.predecessors().size() != 1 || block.successors().size() != 1) return false;
      int next = block.successors().getFirst().id();
      return next > block.id() && order.contains(loop, next);
    }

    private void arrive(Block to, int label) {
      Integer other = frontier.put(to.id(), label);
      if (other != null && other != label) {
        frontier.put(to.id(), to.id());
        markJoin(to);
      }
    }

    /** A chain of early returns would otherwise be walked to its end from each of its branches. */
    private boolean wasExplored() {
      if (frontier.size() > 2
          || frontier.firstEntry().getValue().equals(frontier.lastEntry().getValue())) {
        return false;
      }
      return !explored.add(List.of(loop, frontier.firstKey(), frontier.lastKey()));
    }

    void run() {
      while (frontier.size() > 1 && !wasExplored()) {
        Map.Entry<Integer, Integer> first = frontier.pollFirstEntry();
        Block block = order.blocks().get(first.getKey());
        for (Block target : block.successors()) follow(block, target, first.getValue());
      }
    }
  }
}
