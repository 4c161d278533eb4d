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
import java.util.List;

/**
 * The destructors that are due, as a stack. Device code has no exceptions, so each way out of a
 * scope simply gets its own copy of the calls.
 */
final class Cleanups {
  private final FunctionEmitter function;
  private final List<Entry> stack = new ArrayList<>();

  /** How many conditional operators of the current full expression enclose the code. */
  private int conditionalDepth;

  /** {@code outlivesExpression}: it belongs to the enclosing scope. */
  record Entry(Runnable code, boolean outlivesExpression) {}

  Cleanups(FunctionEmitter function) {
    this.function = function;
  }

  int depth() {
    return stack.size();
  }

  List<Entry> snapshot() {
    return List.copyOf(stack);
  }

  void push(Runnable code) {
    stack.add(new Entry(code, true));
  }

  /** Schedules the destruction of a temporary, which a flag guards if it may not be built. */
  void pushTemporary(Place object, boolean extended) {
    if (object.type().destructor() == null) return;
    if (conditionalDepth == 0) {
      stack.add(new Entry(() -> function.objects.destroy(object), extended));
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
    stack.add(new Entry(() -> destroyIfBuilt(object, flag), extended));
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

  /** Emits what leaving the scopes above {@code depth} needs; they stay open. */
  void unwindTo(int depth) {
    if (stack.size() > depth) unwind(snapshot(), depth);
  }

  static void unwind(List<Entry> entries, int depth) {
    for (int i = entries.size() - 1; i >= depth; i--) entries.get(i).code().run();
  }

  void endScope(int depth) {
    while (stack.size() > depth) stack.removeLast().code().run();
  }

  /** Destroys the temporaries made since {@code depth}, but for those that a reference keeps. */
  void endFullExpression(int depth) {
    for (int i = stack.size() - 1; i >= depth; i--) {
      if (!stack.get(i).outlivesExpression()) stack.remove(i).code().run();
    }
  }
}
