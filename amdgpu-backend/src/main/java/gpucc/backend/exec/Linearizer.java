package gpucc.backend.exec;

import gpucc.backend.exec.Pending.Lanes;
import gpucc.backend.mir.Arg;
import gpucc.backend.mir.Bank;
import gpucc.backend.mir.Inst;
import gpucc.backend.mir.MachineBlock;
import gpucc.backend.mir.MachineFunction;
import gpucc.backend.mir.MachineLoop;
import gpucc.backend.mir.MachinePhi;
import gpucc.backend.mir.MaskOps;
import gpucc.backend.mir.Slice;
import gpucc.isa.Opcode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Builds the linear CFG of a {@link WavePlan} and the code that sets exec along it.
 *
 * <p>A masked block gets a guard that loads exec and skips the block if no lane is left. Its mask
 * is that of its twin, or else the union of the lanes that took an edge to it. Those unions, and
 * the inputs of scalar phis, are variables that this pass carries along linear edges in SSA form.
 * Only the added blocks write exec, so the logical graph and its vector phis stay untouched.
 */
public final class Linearizer {
  /** So few vector instructions are as quick to run with no lanes as to branch around. */
  private static final int NOT_WORTH_SKIPPING = 4;

  /** A linear edge that waits for its target to be built. */
  private record Edge(MachineBlock from, int position, Pending variables) {}

  private final MachineFunction function;
  private final MaskOps masks;
  private final List<MachineBlock> logical;
  private final WavePlan plan;
  private final List<List<Edge>> incoming = new ArrayList<>();
  private final List<List<MachinePhi>> scalarPhis = new ArrayList<>();
  private final List<Map<Integer, MachinePhi>> loopCarried = new ArrayList<>();
  private final @Nullable Slice[] execAtEnd;

  /** Edges are taken in the order of their target's predecessors. */
  private final int[] edgesTaken;

  private final List<MachineBlock> layout = new ArrayList<>();

  private Linearizer(MachineFunction function) {
    this.function = function;
    this.masks = new MaskOps(function.target());
    this.logical = function.blocks();
    this.plan = new WavePlan(logical);
    this.execAtEnd = new Slice[logical.size()];
    this.edgesTaken = new int[logical.size()];
    for (MachineBlock block : logical) {
      incoming.add(new ArrayList<>(2));
      loopCarried.add(new TreeMap<>());
      List<MachinePhi> scalars = new ArrayList<>();
      for (MachinePhi phi : block.phis()) {
        if (phi.result().bank() == Bank.SCALAR) scalars.add(phi);
      }
      // A header's linear predecessors match its logical ones, so its phis are already right.
      if (isHeader(block)) scalars.clear();
      else block.phis().removeIf(phi -> phi.result().bank() == Bank.SCALAR);
      scalarPhis.add(scalars);
    }
  }

  public static void run(MachineFunction function) {
    Linearizer linearizer = new Linearizer(function);
    for (MachineBlock block : linearizer.logical) linearizer.build(block);
    function.setBlocks(linearizer.layout);
    function.markLinearized();
  }

  private static boolean isHeader(MachineBlock block) {
    MachineLoop loop = block.loop();
    return loop != null && loop.header() == block;
  }

  /** The variable for the lanes that wait at a block; a phi's variable is its temporary's id. */
  private static int waitingAt(MachineBlock block) {
    return -1 - block.index();
  }

  private void build(MachineBlock block) {
    MachineBlock entry = plan.isMasked(block) ? addBlock(block, Opcode.S_BRANCH) : block;
    Pending variables = merge(entry, incoming.get(block.index()));
    layout.add(block);
    List<Inst> phiValues = new ArrayList<>();
    for (MachinePhi phi : scalarPhis.get(block.index())) {
      Lanes value = variables.take(phi.result().id());
      Slice result = phi.result().whole();
      Arg absent = phi.mergesLanes() ? masks.none() : new Arg.Undef(result.size());
      phiValues.add(value == null ? Inst.copy(result, absent) : value.into(result, masks));
    }
    block.insts().addAll(0, phiValues);
    if (entry != block) guard(entry, block, variables);
    if (isHeader(block)) carryAroundLoop(block, variables);
    if (block.terminator().kind() == Inst.Kind.DIVERGENT_BRANCH) {
      leaveDivergently(block, variables);
    } else {
      leaveUniformly(block, variables);
    }
  }

  private MachineBlock addBlock(MachineBlock beside, Opcode branch) {
    MachineBlock added = new MachineBlock(beside.loop());
    if (beside.isRare()) added.markRare();
    added.insts().add(Inst.of(branch));
    layout.add(added);
    return added;
  }

  private Pending merge(MachineBlock entry, List<Edge> edges) {
    for (Edge edge : edges) {
      edge.from().linearSuccessors().set(edge.position(), entry);
      entry.predecessors(true).add(edge.from());
    }
    if (edges.size() == 1) return edges.getFirst().variables().copy();
    Pending all = new Pending();
    for (Edge edge : edges) all.putAll(edge.variables());
    Pending merged = new Pending();
    for (int variable : all.variables()) {
      Lanes some = Objects.requireNonNull(all.get(variable));
      boolean same = true;
      for (Edge edge : edges) same &= some.isSameAs(edge.variables().get(variable));
      if (same) {
        merged.put(variable, some);
        continue;
      }
      int size = some.first().size();
      List<Arg> inputs = new ArrayList<>();
      for (Edge edge : edges) {
        Lanes value = edge.variables().get(variable);
        Arg absent = some.accumulates() ? masks.none() : new Arg.Undef(size);
        inputs.add(value == null ? absent : materialize(value, edge.from()));
      }
      Slice result = function.newTemp(Bank.SCALAR, size);
      entry.phis().add(new MachinePhi(result.temp(), inputs, false));
      merged.put(variable, new Lanes(result, some.accumulates()));
    }
    return merged;
  }

  private Arg materialize(@Nullable Lanes value, MachineBlock in) {
    if (value == null) return masks.none();
    if (value.condition() == null) return value.first();
    Slice result = function.newMask();
    in.addBeforeBranch(value.into(result, masks));
    return result;
  }

  private void guard(MachineBlock guard, MachineBlock block, Pending variables) {
    MachineBlock twin = plan.twin(block);
    Lanes lanes =
        twin != null ? new Lanes(execAtEnd(twin), true) : variables.take(waitingAt(block));
    List<MachineBlock> before = guard.predecessors(true);
    boolean execUnchanged = before.size() == 1 && isLogical(before.getFirst());
    Slice current = execUnchanged ? execAtEnd[before.getFirst().index()] : null;
    if (lanes != null && lanes.first().equals(current)) lanes = lanes.within(function.exec());
    boolean endsAtOnce = block.insts().size() == 1 && block.terminator().is(Opcode.S_ENDPGM);
    if (!endsAtOnce) {
      Arg exec = function.exec();
      guard.addBeforeBranch(
          lanes == null ? Inst.copy(exec, masks.none()) : lanes.into(exec, masks));
    }
    if (plan.mayBeEmpty(block) && needsSkipping(block)) {
      guard.insts().set(guard.insts().size() - 1, Inst.of(Opcode.S_CBRANCH_EXECZ));
      link(guard, plan.firstDeferred(block), variables.copy());
    }
    guard.addLinearEdge(block);
  }

  private boolean isLogical(MachineBlock block) {
    return logical.get(block.index()) == block;
  }

  /** Whether running the block with no lanes would be slow, or would have an effect. */
  private boolean needsSkipping(MachineBlock block) {
    List<MachineBlock> successors = block.logicalSuccessors();
    if (successors.size() != 1 || block.insts().size() - 1 > NOT_WORTH_SKIPPING) return true;
    MachineBlock successor = successors.getFirst();
    if (!plan.isDeferred(block, successor)) return true;
    for (MachinePhi phi : scalarPhis.get(successor.index())) {
      if (!phi.mergesLanes()) return true;
    }
    int work = 0;
    boolean stores = false;
    for (Inst inst : block.insts()) {
      if (inst.isOrdered() || inst.isCrossLane()) return true;
      if (inst.isMemoryFormat() && inst.results().length > 0) return true;
      stores |= inst.isMemoryFormat();
      if (!inst.isCopy() && inst != block.terminator()) work++;
    }
    return stores && work > 1;
  }

  private Slice execAtEnd(MachineBlock block) {
    Slice saved = execAtEnd[block.index()];
    if (saved == null) {
      saved = function.newMask();
      block.addBeforeBranch(Inst.copy(saved, function.exec()));
      execAtEnd[block.index()] = saved;
    }
    return saved;
  }

  /** Gives the header of a divergent loop a phi for each variable that its exits accumulate. */
  private void carryAroundLoop(MachineBlock header, Pending variables) {
    MachineLoop loop = Objects.requireNonNull(header.loop());
    if (!loop.isDivergent()) return;
    List<Integer> carried = new ArrayList<>();
    for (MachineBlock exit : plan.exits(loop)) {
      if (collectsLanes(exit)) carried.add(waitingAt(exit));
      for (MachinePhi phi : scalarPhis.get(exit.index())) carried.add(phi.result().id());
    }
    for (int variable : carried) {
      Arg initial = materialize(variables.get(variable), header.predecessors(true).getFirst());
      Slice result = function.newMask();
      MachinePhi phi = new MachinePhi(result.temp(), new ArrayList<>(List.of(initial)), false);
      header.phis().add(phi);
      loopCarried.get(header.index()).put(variable, phi);
      variables.put(variable, new Lanes(result, true));
    }
  }

  /** Whether the block's mask is the union of its edges. */
  private boolean collectsLanes(MachineBlock block) {
    return plan.isMasked(block) && plan.twin(block) == null;
  }

  private void leaveDivergently(MachineBlock block, Pending variables) {
    Inst branch = block.terminator();
    Arg condition = branch.sources()[0];
    boolean onlyActiveLanes = isCompareIn(block, condition);
    block.insts().set(block.insts().size() - 1, Inst.of(Opcode.S_BRANCH));
    Slice active = execAtEnd(block);
    List<MachineBlock> targets = block.logicalSuccessors();
    MachineBlock last = block;
    for (int i = 0; i < 2; i++) {
      if (targets.get(i).index() <= block.index()) continue;
      boolean waits = targets.get(i).index() != plan.next(block, targets);
      Lanes lanes = new Lanes(active, condition, i == 1, true);
      if (i == 0
          && onlyActiveLanes
          && (waits || variables.get(waitingAt(targets.get(i))) != null)) {
        lanes = new Lanes(condition, true);
      }
      takeEdge(block, targets.get(i), lanes, block, variables);
    }
    for (int i = 0; i < 2; i++) {
      if (targets.get(i).index() > block.index()) continue;
      last = addBlock(block, Opcode.S_CBRANCH_EXECNZ);
      block.addLinearEdge(last);
      Lanes staying = new Lanes(function.exec(), condition, i == 1, true);
      last.addBeforeBranch(staying.into(function.exec(), masks));
      closeLoop(last, targets.get(i), variables);
    }
    link(last, plan.next(block, targets), variables);
  }

  /** A compare writes zeros for inactive lanes, so its result needs no masking in its own block. */
  private static boolean isCompareIn(MachineBlock block, Arg condition) {
    for (Inst inst : block.insts().reversed()) {
      if (Arrays.asList(inst.results()).contains(condition)) return inst.isValu();
    }
    return false;
  }

  private void leaveUniformly(MachineBlock block, Pending variables) {
    List<MachineBlock> targets = block.logicalSuccessors();
    for (MachineBlock target : targets) {
      if (target.index() <= block.index()) {
        closeLoop(block, target, variables);
        continue;
      }
      boolean needsLanes = collectsLanes(target);
      for (MachinePhi phi : scalarPhis.get(target.index())) needsLanes |= phi.mergesLanes();
      Pending onEdge = variables.copy();
      MachineBlock from = block;
      if (needsLanes && targets.size() > 1) {
        from = addBlock(block, Opcode.S_BRANCH);
        block.addLinearEdge(from);
      }
      Lanes lanes = new Lanes(needsLanes ? execAtEnd(block) : masks.none(), true);
      takeEdge(block, target, lanes, from, onEdge);
      link(from, plan.next(block, List.of(target)), onEdge);
    }
  }

  /** Records that some lanes take a forward logical edge, with any code for it in {@code in}. */
  private void takeEdge(
      MachineBlock from, MachineBlock to, Lanes lanes, MachineBlock in, Pending variables) {
    if (collectsLanes(to)) accumulate(waitingAt(to), lanes, in, variables);
    int edge = edgesTaken[to.index()]++;
    for (MachinePhi phi : scalarPhis.get(to.index())) {
      Arg input = phi.inputs().get(edge);
      int variable = phi.result().id();
      if (!phi.mergesLanes()) {
        variables.put(variable, new Lanes(input, false));
      } else if (input instanceof Arg.Imm constant) {
        if (constant.bits() != 0) accumulate(variable, lanes, in, variables);
      } else if (input instanceof Slice) {
        boolean exact = from.logicalSuccessors().size() == 1 && isCompareIn(from, input);
        Lanes set =
            exact ? new Lanes(input, true) : new Lanes(materialize(lanes, in), input, false, true);
        accumulate(variable, set, in, variables);
      }
    }
  }

  private void accumulate(int variable, Lanes lanes, MachineBlock in, Pending variables) {
    Lanes before = variables.get(variable);
    if (before == null) {
      variables.put(variable, lanes);
      return;
    }
    Slice union = function.newMask();
    in.addBeforeBranch(Inst.of(masks.or(), union, materialize(before, in), materialize(lanes, in)));
    variables.put(variable, new Lanes(union, true));
  }

  private void closeLoop(MachineBlock from, MachineBlock header, Pending variables) {
    from.addLinearEdge(header);
    for (Map.Entry<Integer, MachinePhi> carried : loopCarried.get(header.index()).entrySet()) {
      carried.getValue().inputs().add(materialize(variables.get(carried.getKey()), from));
    }
  }

  private void link(MachineBlock from, int target, Pending variables) {
    incoming.get(target).add(new Edge(from, from.linearSuccessors().size(), variables));
    from.linearSuccessors().add(from); // Replaced once the target's first block exists.
  }
}
