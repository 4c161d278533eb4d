package gpucc.ir.loop;

import gpucc.ir.Block;
import gpucc.ir.Builder;
import gpucc.ir.Instruction;
import gpucc.ir.LoopHint;
import gpucc.ir.Op;
import gpucc.ir.Predicate;
import gpucc.ir.Use;
import gpucc.ir.Value;
import gpucc.ir.edit.Cloner;
import gpucc.ir.edit.Edges;
import gpucc.ir.edit.Variables;
import java.util.ArrayList;
import java.util.List;

/**
 * The mechanics of unrolling: a chain of copies of a loop's body, which leaves the original whole.
 */
final class LoopCopies {
  private final SimpleLoop simple;
  private final List<Instruction> phis;
  private final List<Block> exiting;
  private final Block entry;
  private final Builder builder = new Builder();

  /** The values of the header's phis in the next copy. */
  private List<Value> carried = new ArrayList<>();

  /** The block at the end of the chain, which has no terminator yet. */
  private Block tail;

  private Cloner last = new Cloner();

  LoopCopies(SimpleLoop simple, Variables variables) {
    this.simple = simple;
    phis = simple.header().phis();
    exiting = simple.loop().exitingBlocks();
    for (Block block : simple.loop().blocks()) {
      for (Instruction i : block) {
        List<Use> outside = simple.usesOutside(i);
        if (!outside.isEmpty()) variables.demote(i, outside);
      }
    }
    entry = simple.header().function().addBlock("unrolled");
    tail = entry;
  }

  /**
   * Replaces a loop that ends within {@code count} iterations; with {@code exact}, in just so many.
   */
  void unrollFully(int count, boolean exact) {
    for (Instruction phi : phis) carried.add(phi.incomingValue(simple.preheader()));
    for (int n = 1; n <= count; n++) append(exact && n < count);
    Builder.atEnd(tail).unreachable();
    enterInsteadOfOriginal();
  }

  /** With {@code exact}, the loop's count is a multiple of {@code count}. */
  void unrollPartly(int count, boolean exact) {
    List<Instruction> fresh = startLoop();
    for (int n = 1; n <= count; n++) append(exact && n < count);
    Builder.atEnd(tail).branch(entry);
    closeLoop(fresh);
    enterInsteadOfOriginal();
  }

  /**
   * Runs {@code count} iterations at a time while so many remain, then the original for the rest.
   */
  void unrollWithRemainder(int count, CountedExit exit) {
    Block preheader = simple.preheader();
    Value start = exit.counter().phi().incomingValue(preheader);
    long span = (count - 1) * exit.step();
    builder.positionBefore(preheader.terminator());
    Value distance = span > 0 ? builder.sub(exit.bound(), start) : builder.sub(start, exit.bound());
    boolean inclusive = (exit.predicate().outcomes() & Predicate.EQUAL) != 0;
    Value enough =
        builder.compare(inclusive ? Predicate.UGE : Predicate.UGT, distance, Math.abs(span));
    if (exit.predicate() != Predicate.NE) {
      enough = builder.and(enough, builder.compare(exit.predicate(), start, exit.bound()));
    }
    Value limit = builder.binary(Op.ADD, exit.bound(), -span);
    Edges.replaceTerminator(preheader).branch(enough, entry, simple.header());

    List<Instruction> fresh = startLoop();
    for (int n = 0; n < count; n++) append(true);
    builder.positionAtEnd(tail);
    Value next = last.value(exit.counter().next());
    Value more;
    if (exit.predicate() == Predicate.NE) {
      more =
          builder.compare(
              Predicate.UGT,
              span > 0 ? builder.sub(exit.bound(), next) : builder.sub(next, exit.bound()),
              Math.abs(span));
    } else {
      more = builder.compare(exit.predicate(), next, limit);
    }
    Block rest = entry.function().addBlock("remainder");
    builder.branch(more, entry, rest);
    closeLoop(fresh);

    Instruction original = simple.latch().terminator();
    Block after = original.successor(original.successor(0) == simple.header() ? 1 : 0);
    builder.positionAtEnd(rest);
    builder.branch(builder.compare(exit.predicate(), next, exit.bound()), simple.header(), after);
    for (int n = 0; n < phis.size(); n++) phis.get(n).addIncoming(carried.get(n), rest);
    for (Instruction phi : after.phis()) {
      phi.addIncoming(last.value(phi.incomingValue(simple.latch())), rest);
    }
    original.setDetail(LoopHint.NO_UNROLL);
  }

  private List<Instruction> startLoop() {
    List<Instruction> fresh = new ArrayList<>();
    for (Instruction phi : phis) {
      fresh.add(Builder.phi(entry, phi.type()));
      fresh.getLast().addIncoming(phi.incomingValue(simple.preheader()), simple.preheader());
    }
    carried = new ArrayList<>(fresh);
    return fresh;
  }

  private void closeLoop(List<Instruction> fresh) {
    for (int n = 0; n < fresh.size(); n++) fresh.get(n).addIncoming(carried.get(n), tail);
    tail.terminator().setDetail(LoopHint.NO_UNROLL);
  }

  private void enterInsteadOfOriginal() {
    simple.header().removePhiPredecessor(simple.preheader());
    simple.preheader().terminator().setSuccessor(0, entry);
  }

  /** Adds one copy; with {@code continues}, its latch is known not to leave. */
  private void append(boolean continues) {
    last = new Cloner();
    for (int n = 0; n < phis.size(); n++) last.map(phis.get(n), carried.get(n));
    Block header = last.copy(simple.loop().blocks(), entry.function()).getFirst();
    Builder.atEnd(tail).branch(header);
    tail = entry.function().addBlock("");
    Block latch = last.block(simple.latch());
    latch.terminator().replaceSuccessor(header, tail);
    latch.terminator().setDetail(null);
    if (continues) Edges.replaceTerminator(latch).branch(tail);
    for (Block source : exiting) {
      if (continues && source == simple.latch()) continue;
      for (Block target : source.successors()) {
        if (simple.loop().contains(target)) continue;
        for (Instruction phi : target.phis()) {
          phi.addIncoming(last.value(phi.incomingValue(source)), last.block(source));
        }
      }
    }
    carried = new ArrayList<>();
    for (Instruction phi : phis) carried.add(last.value(phi.incomingValue(simple.latch())));
  }
}
