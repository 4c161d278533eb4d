package gpucc.irgen;

import static gpucc.ir.Type.I8;

import gpucc.ir.Block;
import gpucc.ir.Builder;
import gpucc.ir.Constant;
import gpucc.ir.Flags;
import gpucc.ir.Instruction;
import gpucc.ir.MemoryAccess;
import gpucc.ir.Op;
import gpucc.ir.Predicate;
import gpucc.ir.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The destructors that are due, as a stack. All jumps to one place share a chain of blocks that
 * runs them, so many objects with many early exits take no more code than their sum.
 */
final class Cleanups {
  private final FunctionEmitter function;
  private @Nullable Entry top;

  /** How many conditional operators of the current full expression enclose the code. */
  private int conditionalDepth;

  /** A cleanup, and through {@code below} all the earlier ones. */
  static final class Entry {
    private final Runnable code;

    /** Whether it belongs to the enclosing scope. */
    private final boolean outlivesExpression;

    private final @Nullable Entry below;
    private final int depth;

    /** By destination, the block that runs this cleanup and goes on towards there. */
    private final Map<Block, Block> exits = new HashMap<>();

    private Entry(Runnable code, boolean outlivesExpression, @Nullable Entry below) {
      this.code = code;
      this.outlivesExpression = outlivesExpression;
      this.below = below;
      this.depth = below == null ? 1 : below.depth + 1;
    }
  }

  Cleanups(FunctionEmitter function) {
    this.function = function;
  }

  int depth() {
    return top == null ? 0 : top.depth;
  }

  /** All that is due now. It stays valid when scopes end. */
  @Nullable Entry due() {
    return top;
  }

  void push(Runnable code) {
    push(code, true);
  }

  private void push(Runnable code, boolean outlivesExpression) {
    top = new Entry(code, outlivesExpression, top);
  }

  /** Schedules the destruction of a temporary, which a flag guards if it may not be built. */
  void pushTemporary(Place object, boolean extended) {
    if (object.type().destructor() == null) return;
    if (conditionalDepth == 0) {
      push(() -> function.objects.destroy(object), extended);
      return;
    }
    Builder builder = function.builder;
    Instruction flag = builder.alloca(I8, 1);
    new Instruction(
            Op.STORE,
            gpucc.ir.Type.VOID,
            Flags.NONE,
            MemoryAccess.plain(1),
            flag,
            Constant.zero(I8))
        .moveAfter(flag);
    builder.store(flag, Constant.of(I8, 1), 1);
    push(() -> destroyIfBuilt(object, flag), extended);
  }

  private void destroyIfBuilt(Place object, Value flag) {
    Builder builder = function.builder;
    Block destroy = function.newBlock("cleanup");
    Block end = function.newBlock("cleanup.end");
    builder.branch(builder.compare(Predicate.NE, builder.load(I8, flag, 1), 0), destroy, end);
    builder.positionAtEnd(destroy);
    builder.store(flag, Constant.zero(I8), 1);
    function.objects.destroy(object);
    function.fallInto(end);
  }

  void enterConditional() {
    conditionalDepth++;
  }

  void leaveConditional() {
    conditionalDepth--;
  }

  /** Ends the current block with a jump that leaves the scopes above {@code depth}. */
  void jump(@Nullable Entry due, int depth, Block destination) {
    for (Entry entry = due; entry != null && entry.depth > depth; entry = entry.below) {
      Block shared = entry.exits.get(destination);
      if (shared != null) {
        function.builder.branch(shared);
        return;
      }
      Block block = function.newBlock("cleanup");
      entry.exits.put(destination, block);
      function.fallInto(block);
      entry.code.run();
    }
    function.builder.branch(destination);
  }

  void endScope(int depth) {
    while (top != null && top.depth > depth) pop(top).code.run();
  }

  /** Destroys the temporaries made since {@code depth}, but for those that a reference keeps. */
  void endFullExpression(int depth) {
    List<Runnable> kept = new ArrayList<>(0);
    while (top != null && top.depth > depth) {
      Entry entry = pop(top);
      if (entry.outlivesExpression) kept.add(entry.code);
      else entry.code.run();
    }
    kept.reversed().forEach(this::push);
  }

  private Entry pop(Entry entry) {
    top = entry.below;
    return entry;
  }
}
