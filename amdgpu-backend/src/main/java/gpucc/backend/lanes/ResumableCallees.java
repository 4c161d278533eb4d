package gpucc.backend.lanes;

import gpucc.ir.Argument;
import gpucc.ir.Attribute;
import gpucc.ir.Block;
import gpucc.ir.Builder;
import gpucc.ir.CompileException;
import gpucc.ir.Constant;
import gpucc.ir.Function;
import gpucc.ir.Instruction;
import gpucc.ir.Intrinsic;
import gpucc.ir.Op;
import gpucc.ir.Type;
import gpucc.ir.Value;
import gpucc.ir.edit.Cloner;
import gpucc.ir.edit.Edges;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Takes into a scheduler the functions that its lanes may yield in and that were not inlined. Each
 * is copied once. A call and a return become changes of the program counter, with arguments and
 * results in slots, and with frames on the {@link LaneStack}.
 */
final class ResumableCallees {
  private static final int BY_VALUE_ALIGNMENT = 16;

  private static final class Callee {
    final Function function;
    final YieldPoints code;
    final Resumable copy;
    final Block prologue;
    boolean isOpen = true;
    int entry;
    long localBytes;
    long frameSize;

    /** Its frame and those below it, but for recursion. */
    long depth;

    Callee(Function function, Scheduler scheduler) {
      this.function = function;
      code = scheduler.pointsOf(function);
      copy = new Resumable(scheduler);
      prologue = scheduler.kernel.addBlock("prologue");
    }
  }

  private final Scheduler scheduler;
  private final Map<Function, Callee> byFunction = new HashMap<>();

  /** Callees come first, so that a lane inside a call counts as behind one that is past it. */
  private final List<Callee> ordered = new ArrayList<>();

  private boolean recursive;
  private int alignment = BY_VALUE_ALIGNMENT;

  ResumableCallees(Scheduler scheduler) {
    this.scheduler = scheduler;
  }

  /** Finds some functions and their callees, and returns the alignment that their locals need. */
  int find(List<Function> functions) {
    for (Function function : functions) {
      Callee known = byFunction.get(function);
      recursive |= known != null && known.isOpen;
      if (known != null) continue;
      if (function.signature().variadic()) {
        throw new CompileException(
            function.location(), "threads cannot wait for each other in a variadic function");
      }
      Callee callee = new Callee(function, scheduler);
      byFunction.put(function, callee);
      find(scheduler.calledFrom(callee.code));
      callee.isOpen = false;
      ordered.add(callee);
      for (Instruction it : function.entry()) {
        if (it.is(Op.ALLOCA)) alignment = Math.max(alignment, it.allocation().alignment());
      }
    }
    return alignment;
  }

  boolean areRecursive() {
    return recursive;
  }

  Constant entryOf(Function function) {
    return Constant.i32(Objects.requireNonNull(byFunction.get(function)).entry);
  }

  void copy() {
    for (Callee callee : ordered) {
      callee.entry = scheduler.reserveCounters(1);
      Cloner cloner = new Cloner();
      Builder builder = Builder.atEnd(callee.prologue);
      receiveArguments(builder, callee, cloner);
      List<Block> blocks = callee.copy.copy(callee.code, cloner);
      builder.branch(blocks.getFirst());
      callee.copy.addBlock(callee.prologue);
      for (Block block : blocks) adapt(block, callee);
      callee.frameSize = callee.copy.layOut(callee.localBytes);
      callee.depth = callee.frameSize + deepest(scheduler.calledFrom(callee.code));
    }
  }

  /** Links the calls, once every function has its entry. The region calls some with its frame. */
  void connect(List<Function> called, long frameSize) {
    scheduler.stack().reserve(frameSize + deepest(called));
    for (Callee callee : ordered) {
      callee.copy.connect();
      Builder builder = Builder.atEnd(scheduler.resume(callee.entry));
      builder.setLocation(callee.function.location());
      if (recursive) scheduler.stack().enter(builder, callee.frameSize, callee.prologue);
      else builder.branch(callee.prologue);
    }
  }

  private long deepest(List<Function> functions) {
    long depth = 0;
    for (Function function : functions) {
      depth = Math.max(depth, Objects.requireNonNull(byFunction.get(function)).depth);
    }
    return depth;
  }

  private void receiveArguments(Builder builder, Callee callee, Cloner cloner) {
    int slot = 0;
    for (Argument argument : callee.function.arguments()) {
      Value value = scheduler.state.take(builder, slot, argument.type());
      slot += Words.count(argument.type());
      Type copied = argument.attributes().type(Attribute.BY_VALUE);
      if (copied != null) {
        Value own = allocate(builder, callee, copied.size(), BY_VALUE_ALIGNMENT);
        builder.memcpy(own, value, Constant.i64(copied.size()), 1);
        value = builder.cast(Op.ADDRSPACECAST, own, argument.type());
      }
      cloner.map(argument, Resumable.ownValue(builder, value));
    }
  }

  /** Rewrites what has a meaning only in a function of its own. */
  private void adapt(Block block, Callee callee) {
    for (Instruction it : block) {
      if (it.is(Op.ALLOCA)) {
        int wanted = it.allocation().alignment();
        it.replaceWith(allocate(Builder.before(it), callee, it.allocation().size(), wanted));
      } else if (it.is(Intrinsic.GPUCC_EXIT)) {
        // What follows stays for the sake of its values, though no lane gets there.
        Block rest = block.splitAt(Objects.requireNonNull(it.next()), "exited");
        Block ending = scheduler.kernel.addBlock("exit");
        Builder.atEnd(ending).unreachable();
        scheduler.finish(ending, List.of(), scheduler.yielded);
        Builder.atEnd(block).branch(Constant.bool(true), ending, rest);
        it.erase();
        callee.copy.addBlock(rest);
        adapt(rest, callee);
        return;
      } else if (it.is(Op.RET) || it.is(Op.UNREACHABLE)) {
        List<Value> result = it.operands();
        Builder builder = Edges.replaceTerminator(block);
        scheduler.state.yieldAt(builder, scheduler.stack().pop(builder), Wait.NOTHING);
        scheduler.state.put(builder, 0, result);
        builder.branch(scheduler.yielded);
      }
    }
  }

  private Value allocate(Builder builder, Callee callee, long bytes, int wanted) {
    callee.localBytes = Type.alignUp(callee.localBytes + bytes, wanted);
    return scheduler.stack().address(builder, callee.localBytes);
  }
}
