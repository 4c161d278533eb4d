package gpucc.ir.lower;

import gpucc.ir.AddressSpace;
import gpucc.ir.Attribute;
import gpucc.ir.Block;
import gpucc.ir.Builder;
import gpucc.ir.Constant;
import gpucc.ir.Flags;
import gpucc.ir.Function;
import gpucc.ir.Instruction;
import gpucc.ir.Op;
import gpucc.ir.Type;
import gpucc.ir.Value;
import gpucc.ir.analysis.AliasAnalysis;
import gpucc.ir.analysis.Dominators;
import gpucc.ir.analysis.Loop;
import gpucc.ir.analysis.Loops;
import gpucc.ir.analysis.Pointers;
import gpucc.ir.edit.Edges;
import gpucc.ir.edit.Variables;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Lets the lanes of one wave wait for each other, as CUDA promises. A lane that leaves a loop
 * stands still until the others have left too, so it would never release a lock that they spin on.
 * The cure is ElTantawy and Aamodt's: a lane that fails does not jump back at once, but skips ahead
 * to just after the release and jumps back from there. No pass that threads jumps may follow.
 */
public final class SpinLocks {
  private static final int MOST_LOOPS = 32;
  private static final int DEPTH_LIMIT = 8;

  private final Function function;
  private final Loop loop;
  private final AliasAnalysis aliases;

  private SpinLocks(Function function, Loop loop) {
    this.function = function;
    this.loop = loop;
    aliases = new AliasAnalysis(function);
  }

  public static void run(Function function) {
    if (!hasSharedRead(function)) return;
    Set<Block> done = new HashSet<>();
    for (boolean changed = true; changed && done.size() < MOST_LOOPS; ) {
      changed = false;
      for (Loop loop : Loops.of(function).all()) {
        if (done.contains(loop.header()) || !new SpinLocks(function, loop).delayRetry()) continue;
        done.add(loop.header());
        changed = true;
        break;
      }
    }
  }

  private static boolean hasSharedRead(Function function) {
    for (Block block : function.blocks()) {
      for (Instruction i = block.first(); i != null; i = i.next()) {
        if (isSharedRead(i)) return true;
      }
    }
    return false;
  }

  private static boolean isSharedRead(Instruction i) {
    return i.op().isMemoryAccess()
        && !i.is(Op.STORE)
        && !i.isSimpleAccess()
        && Pointers.object(i.pointer()).type().addressSpace() != AddressSpace.PRIVATE;
  }

  private boolean delayRetry() {
    Instruction poll = null;
    for (Block block : loop.exitingBlocks()) {
      if (poll == null && block.terminator().is(Op.CONDBR)) {
        poll = findPoll(block.terminator().operand(0), 0);
      }
    }
    if (poll == null || hasCrossLaneOperation(loop.blocks())) return false;
    List<Instruction> releases = findReleases(poll);
    if (releases.isEmpty()) return false;
    unifyReturns();
    Dominators post = Dominators.post(function);
    Block meeting = null;
    for (Instruction release : releases) {
      meeting = post.common(meeting == null ? loop.header() : meeting, release.block());
      if (meeting == null) return false;
    }
    if (meeting == null || loop.contains(meeting)) return false;
    Instruction resume = meeting.firstNonPhi();
    for (Instruction i : meeting) {
      if (releases.contains(i)) resume = Objects.requireNonNull(i.next());
    }
    if (passesCrossLaneOperation(resume)) return false;
    reroute(resume);
    return true;
  }

  /**
   * The access that an exit waits on: the same one each time round, unlike a lock-free update,
   * which some lane always completes, or a probe of one slot after another.
   */
  private @Nullable Instruction findPoll(Value value, int depth) {
    if (!(value instanceof Instruction i) || loop.isInvariant(i) || depth > DEPTH_LIMIT) {
      return null;
    }
    if (isSharedRead(i)) {
      return isSteady(i.pointer(), 0) && (i.is(Op.LOAD) || isSteady(i.operand(1), 0)) ? i : null;
    }
    for (int n = 0; (i.isPure() || i.is(Op.PHI)) && n < Math.min(4, i.operandCount()); n++) {
      Instruction poll = findPoll(i.operand(n), depth + (i.is(Op.PHI) ? 3 : 1));
      if (poll != null) return poll;
    }
    return null;
  }

  private boolean isSteady(Value value, int depth) {
    if (loop.isInvariant(value)) return true;
    Instruction i = (Instruction) value;
    if (depth > DEPTH_LIMIT
        || !(i.isPure() || (i.is(Op.LOAD) && i.isSimpleAccess() && i.type().isPointer()))) {
      return false;
    }
    for (int n = 0; n < i.operandCount(); n++) {
      if (!isSteady(i.operand(n), depth + 1)) return false;
    }
    return true;
  }

  private static boolean isCrossLane(Instruction i) {
    return i.is(Op.INTRINSIC) && i.isConvergent();
  }

  private static boolean hasCrossLaneOperation(List<Block> blocks) {
    for (Block block : blocks) {
      for (Instruction i : block) {
        if (isCrossLane(i)) return true;
      }
    }
    return false;
  }

  /** The writes that may end another lane's wait, up to the first sure one on each path. */
  private List<Instruction> findReleases(Instruction poll) {
    List<Instruction> releases = new ArrayList<>();
    Set<Block> seen = new HashSet<>(loop.blocks());
    List<Block> work = new ArrayList<>(loop.exitBlocks());
    while (!work.isEmpty()) {
      Block block = work.removeLast();
      if (!seen.add(block)) continue;
      for (Instruction i : block) {
        if (isCrossLane(i)) break;
        if (mayRelease(i, poll)) {
          releases.add(i);
          if (!i.is(Op.CALL)
              && !i.is(Op.CMPXCHG)
              && aliases
                  .addresses()
                  .of(i.pointer())
                  .equals(aliases.addresses().of(poll.pointer()))) {
            break;
          }
        }
        work.addAll(i.successors());
      }
    }
    return releases;
  }

  private boolean mayRelease(Instruction i, Instruction poll) {
    if (i.is(Op.CALL)) return i.mayWriteMemory() && !i.calleeHas(Attribute.NO_RETURN);
    if (!i.op().isMemoryAccess() || i.is(Op.LOAD)) return false;
    Value written = aliases.object(i.pointer());
    Value polled = aliases.object(poll.pointer());
    if (written.equals(polled)) return true;
    return !i.isSimpleAccess()
        && AddressSpace.overlap(written.type().addressSpace(), polled.type().addressSpace())
        && aliases.mayShareBytes(written, polled);
  }

  /** Such an operation needs the lanes together, which they would no longer be. */
  private boolean passesCrossLaneOperation(Instruction resume) {
    Set<Block> seen = new HashSet<>(loop.blocks());
    List<Block> work = new ArrayList<>(loop.exitBlocks());
    while (!work.isEmpty()) {
      Block block = work.removeLast();
      if (!seen.add(block)) continue;
      for (Instruction i = block.first(); i != null && i != resume; i = i.next()) {
        if (isCrossLane(i)) return true;
        work.addAll(i.successors());
      }
    }
    return false;
  }

  /** One exit gives all paths a block to meet in; a path that ends in a trap may as well return. */
  private void unifyReturns() {
    List<Block> exits = new ArrayList<>();
    for (Block block : function.blocks()) {
      if (block.successors().isEmpty()) exits.add(block);
    }
    if (exits.size() < 2) return;
    Block exit = function.addBlock("return");
    Instruction result =
        function.returnType().isVoid() ? null : Builder.phi(exit, function.returnType());
    for (Block block : exits) {
      Instruction end = block.terminator();
      if (result != null) {
        result.addIncoming(end.is(Op.RET) ? end.operand(0) : Constant.undef(result.type()), block);
      }
      Edges.replaceTerminator(block).branch(exit);
    }
    if (result == null) Builder.atEnd(exit).ret();
    else Builder.atEnd(exit).ret(result);
  }

  private void reroute(Instruction resume) {
    Block before = resume.block();
    Block after = before.splitAt(resume, "released");
    Block meeting = function.addBlock("retry");
    Builder.atEnd(before).branch(after);
    Block failed = Edges.funnel(loop.latches(), loop.header(), "failed");

    // The new edges upset dominance, so all that crosses blocks goes through variables for now.
    Variables variables = new Variables(function);
    for (Instruction phi : loop.header().phis()) variables.demotePhi(phi);
    for (Block block : function.blocks()) {
      for (Instruction i : block) {
        if (block != function.entry()) variables.demoteOutsideUses(i);
      }
    }
    before.terminator().setSuccessor(0, meeting);
    failed.terminator().setSuccessor(0, meeting);
    Instruction retry = new Instruction(Op.PHI, Type.I1, Flags.NONE, null);
    meeting.append(retry);
    retry.addIncoming(Constant.bool(false), before);
    retry.addIncoming(Constant.bool(true), failed);
    Builder.atEnd(meeting).branch(retry, loop.header(), after);
    variables.promote();
  }
}
