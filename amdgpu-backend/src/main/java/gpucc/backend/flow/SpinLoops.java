package gpucc.backend.flow;

import gpucc.ir.Block;
import gpucc.ir.Builder;
import gpucc.ir.Constant;
import gpucc.ir.Flags;
import gpucc.ir.Function;
import gpucc.ir.Instruction;
import gpucc.ir.Op;
import gpucc.ir.Use;
import gpucc.ir.Value;
import gpucc.ir.analysis.Dominators;
import gpucc.ir.analysis.Loop;
import gpucc.ir.analysis.Loops;
import gpucc.ir.analysis.Pointers;
import gpucc.ir.edit.Edges;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Keeps a wave from waiting for itself. A lane that leaves a loop is parked until the others have
 * left too, so in {@code while (atomicCAS(lock, 0, 1));} the winner would never release the lock.
 * This extends such a loop over the code up to the releases (after ElTantawy and Aamodt, 2016).
 */
public final class SpinLoops {
  private final Loop loop;
  private final Dominators dominators;

  /** The objects that the loop's exits poll. */
  private final Set<Value> polled = new HashSet<>();

  private SpinLoops(Loop loop, Dominators dominators) {
    this.loop = loop;
    this.dominators = dominators;
  }

  public static void run(Function function) {
    if (!any(function, it -> it.op().isMemoryAccess() && !it.isSimpleAccess())) return;
    Edges.removeUnreachable(function);
    Set<Block> extended = new HashSet<>();
    for (boolean changed = true; changed; ) {
      changed = false;
      Dominators dominators = Dominators.of(function);
      for (Loop loop : Loops.of(function, dominators).all()) {
        changed = extended.add(loop.header()) && new SpinLoops(loop, dominators).extend();
        if (changed) break;
      }
    }
  }

  private static boolean any(Function function, Predicate<Instruction> test) {
    for (Block block : function.blocks()) {
      for (Instruction instruction : block) {
        if (test.test(instruction)) return true;
      }
    }
    return false;
  }

  private boolean extend() {
    if (!findPolled()) return false;
    runLast();
    List<Instruction> releases = findReleases();
    if (releases.isEmpty()) return false;
    for (Instruction release : releases) {
      Block block = release.block();
      Block rest = block.splitAt(Objects.requireNonNull(release.next()), "released");
      Builder.atEnd(block).branch(rest);
    }
    Set<Block> body = new LinkedHashSet<>(loop.blocks());
    ArrayDeque<Block> work = new ArrayDeque<>();
    for (Instruction release : releases) work.add(release.block());
    while (!work.isEmpty()) {
      Block block = work.pop();
      if (body.add(block)) work.addAll(block.predecessors());
    }
    closeOver(body);
    return true;
  }

  /** The first side of a branch runs first, and the lanes on the other may be the awaited ones. */
  private void runLast() {
    Block block = loop.header();
    for (Block above; (above = dominators.immediate(block)) != null; block = above) {
      Instruction branch = above.terminator();
      if (!branch.is(Op.CONDBR) || branch.successor(0) != block) continue;
      branch.setOperand(0, Builder.before(branch).not(branch.operand(0)));
      branch.setSuccessors(branch.successors().reversed());
    }
  }

  /** Whether an exit depends on memory that only another thread can change. */
  private boolean findPolled() {
    Set<Instruction> seen = new HashSet<>();
    ArrayDeque<Instruction> work = new ArrayDeque<>();
    for (Block block : loop.exitingBlocks()) work.add(block.terminator());
    while (!work.isEmpty()) {
      Instruction it = work.pop();
      if (!loop.contains(it.block()) || !seen.add(it)) continue;
      if (it.op().isMemoryAccess() && !it.isSimpleAccess()) {
        // A loop that retries with the value it saw is lock-free: some lane always gets through.
        if (it.is(Op.CMPXCHG) && !loop.isInvariant(it.operand(1))) return false;
        polled.add(objectOf(it));
      }
      for (Value operand : it.operands()) {
        if (operand instanceof Instruction source) work.add(source);
      }
      if (it.is(Op.PHI) && it.block() != loop.header()) {
        work.add(Objects.requireNonNull(dominators.immediate(it.block())).terminator());
      }
    }
    return !polled.isEmpty();
  }

  private static Value objectOf(Instruction access) {
    Value object = Pointers.object(access.pointer());
    // The pointer to a lock may be loaded anew for the release: all loaded ones count as one.
    return object.is(Op.LOAD) ? Constant.bool(false) : object;
  }

  /** The last write to a polled object in each block that follows, up to where lanes must meet. */
  private List<Instruction> findReleases() {
    List<Instruction> releases = new ArrayList<>();
    Set<Block> seen = new HashSet<>(loop.blocks());
    ArrayDeque<Block> work = new ArrayDeque<>(loop.exitBlocks());
    while (!work.isEmpty()) {
      Block block = work.pop();
      if (!dominators.dominates(loop.header(), block) || !seen.add(block)) continue;
      Instruction last = null;
      boolean meets = false;
      for (Instruction it : block) {
        meets = holdsFor(it, SpinLoops::needsAllLanes, new HashSet<>());
        if (meets) break;
        if (releases(it)) last = it;
      }
      if (last != null) releases.add(last);
      if (!meets) work.addAll(block.successors());
    }
    return releases;
  }

  private static boolean needsAllLanes(Instruction it) {
    return it.is(Op.INTRINSIC) && it.isConvergent();
  }

  private boolean releases(Instruction it) {
    if (it.is(Op.CALL)) return holdsFor(it, SpinLoops::isSignal, new HashSet<>());
    return it.op().isMemoryAccess() && !it.is(Op.LOAD) && polled.contains(objectOf(it));
  }

  private static boolean isSignal(Instruction it) {
    return it.op().isMemoryAccess()
        && !it.is(Op.LOAD)
        && (it.has(Flags.VOLATILE) || it.access().isAtomic());
  }

  /** Whether the test holds for an instruction, or for any that a direct call runs. */
  private static boolean holdsFor(Instruction it, Predicate<Instruction> test, Set<Function> seen) {
    Function callee = it.calledFunction();
    if (callee == null) return test.test(it);
    return seen.add(callee) && any(callee, inner -> holdsFor(inner, test, seen));
  }

  /** Sends the back edges and all edges out of the body through one new latch. */
  private void closeOver(Set<Block> body) {
    Set<Block> targets = new LinkedHashSet<>(List.of(loop.header()));
    for (Block block : body) {
      for (Block successor : block.successors()) {
        if (!body.contains(successor)) targets.add(successor);
      }
    }
    List<List<Use>> escaping = new ArrayList<>();
    Block latch = Hub.insert(List.copyOf(targets), body::contains);
    Dominators now = Dominators.of(latch.function());
    for (Block block : body) {
      for (Instruction value : block) {
        List<Use> uses = value.uses();
        uses.removeIf(
            use -> now.dominates(block, use.block()) && !now.dominates(latch, use.block()));
        if (!uses.isEmpty()) escaping.add(uses);
      }
    }
    for (List<Use> uses : escaping) {
      Instruction value = (Instruction) uses.getFirst().value();
      Instruction phi = Builder.phi(latch, value.type());
      for (Block source : latch.predecessors()) {
        phi.addIncoming(
            now.isAvailable(value, source) ? value : Constant.undef(value.type()), source);
      }
      for (Use use : uses) use.set(phi);
    }
  }
}
