package gpucc.ir;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One operation and its result. All kinds share this class: switch on {@link #op}, whose comments
 * give the operands. Create instructions with a {@link Builder}.
 */
public final class Instruction extends Local {
  private static final Use[] NO_USES = {};
  private static final Block[] NO_BLOCKS = {};

  private final Op op;
  private int flags;
  private @Nullable Detail detail;
  private Use[] operands;
  private int operandCount;
  private Block[] incoming = NO_BLOCKS;
  private List<Block> successors = List.of();
  private Location location = Location.UNKNOWN;
  private @Nullable Block block;
  @Nullable Instruction previous;
  @Nullable Instruction next;

  /** An instruction that is in no block yet. */
  public Instruction(Op op, Type type, int flags, @Nullable Detail detail, Value... values) {
    super(type);
    this.op = op;
    this.flags = flags;
    this.detail = detail;
    operandCount = values.length;
    operands = values.length == 0 ? NO_USES : new Use[values.length];
    for (int i = 0; i < values.length; i++) operands[i] = new Use(this, i, values[i]);
  }

  /** A copy in no block, with the same operands, successors and incoming blocks. */
  public Instruction copy() {
    Instruction copy = new Instruction(op, type(), flags, detail, operandArray());
    copy.incoming = incoming.length == 0 ? NO_BLOCKS : Arrays.copyOf(incoming, operandCount);
    copy.successors = successors;
    copy.location = location;
    copy.setName(name());
    return copy;
  }

  public Op op() {
    return op;
  }

  @Override
  public boolean is(Op expected) {
    return op == expected;
  }

  @Override
  public boolean is(Intrinsic expected) {
    return detail == expected;
  }

  public int flags() {
    return flags;
  }

  /** Whether all the given {@link Flags} are set. */
  public boolean has(int mask) {
    return (flags & mask) == mask;
  }

  public void setFlags(int flags) {
    if (flags != this.flags) touch();
    this.flags = flags;
  }

  public Location location() {
    return location;
  }

  public void setLocation(Location location) {
    this.location = location;
  }

  /** An error at this instruction's source line, or else at its function's. */
  public CompileException error(String message) {
    return new CompileException(location.orElse(function().location()), message);
  }

  // Operands

  public int operandCount() {
    return operandCount;
  }

  public Value operand(int index) {
    return operands[index].value;
  }

  /** A copy of the operands. */
  public List<Value> operands() {
    return Arrays.asList(operandArray());
  }

  /** A copy of the operands. */
  public Value[] operandArray() {
    Value[] values = new Value[operandCount];
    for (int i = 0; i < values.length; i++) values[i] = operands[i].value;
    return values;
  }

  public void setOperand(int index, Value value) {
    operands[index].set(value);
  }

  void touch() {
    if (block != null) block.function().version++;
  }

  /** The sign-extended value of an operand that must be an integer constant. */
  public long constantOperand(int index) {
    if (operand(index) instanceof Constant.Int constant) return constant.value();
    throw error("argument " + (index + 1) + " of '" + mnemonic() + "' must be a constant");
  }

  private void addOperand(Value value) {
    if (operandCount == operands.length) {
      operands = Arrays.copyOf(operands, Math.max(2, operandCount * 2));
    }
    operands[operandCount] = new Use(this, operandCount, value);
    operandCount++;
  }

  // Details

  public @Nullable Detail detail() {
    return detail;
  }

  public void setDetail(@Nullable Detail detail) {
    this.detail = detail;
  }

  public Predicate predicate() {
    return (Predicate) requiredDetail();
  }

  public Intrinsic intrinsic() {
    return (Intrinsic) requiredDetail();
  }

  public MemoryAccess access() {
    return (MemoryAccess) requiredDetail();
  }

  public Allocation allocation() {
    return (Allocation) requiredDetail();
  }

  public CallSite callSite() {
    return (CallSite) requiredDetail();
  }

  public Indices indices() {
    return (Indices) requiredDetail();
  }

  private Detail requiredDetail() {
    if (detail == null) throw new IllegalStateException(op + " has no detail");
    return detail;
  }

  // Memory

  /** The address of a load, store or atomic. */
  public Value pointer() {
    return operand(0);
  }

  /** The type in memory that a load, store or atomic touches. */
  public Type accessType() {
    return op == Op.LOAD ? type() : operand(1).type();
  }

  /** A load or store that is neither volatile nor atomic. */
  public boolean isSimpleAccess() {
    return (op == Op.LOAD || op == Op.STORE) && !has(Flags.VOLATILE) && !access().isAtomic();
  }

  // Calls

  public Value callee() {
    return operand(operandCount - 1);
  }

  /** The function that a call names, or null for an indirect call. */
  public @Nullable Function calledFunction() {
    return op == Op.CALL && callee() instanceof Function function ? function : null;
  }

  public boolean isAssembly() {
    return op == Op.INTRINSIC && intrinsic().isAssembly();
  }

  public String assemblyText() {
    return new String(((Constant.Bytes) operand(0)).toArray(), StandardCharsets.UTF_8);
  }

  /** The arguments of a call or an intrinsic are its first operands. */
  public int argumentCount() {
    return op == Op.CALL ? operandCount - 1 : operandCount;
  }

  /** Whether the call or its callee has a function attribute. */
  public boolean calleeHas(Attribute attribute) {
    Function target = calledFunction();
    return callSite().function().has(attribute)
        || (target != null && target.attributes().has(attribute));
  }

  /** The attributes of a call's result, from the call and from the callee. */
  public Attributes resultAttributes() {
    Function target = calledFunction();
    Attributes own = callSite().result();
    return target == null ? own : own.union(target.returnAttributes());
  }

  /** The attributes of a call's argument, from the call and from the callee. */
  public Attributes argumentAttributes(int index) {
    Function target = calledFunction();
    Attributes own = callSite().parameter(index);
    return target == null || index >= target.arguments().size()
        ? own
        : own.union(target.argument(index).attributes());
  }

  // Effects

  public boolean mayReadMemory() {
    return switch (op) {
      case LOAD, ATOMICRMW, CMPXCHG, FENCE -> true;
      case STORE -> !isSimpleAccess();
      case CALL -> !calleeHas(Attribute.MEMORY_NONE);
      case INTRINSIC -> intrinsic().touchesMemory();
      default -> false;
    };
  }

  /** Also true of whatever orders memory: fences, barriers, and volatile or atomic loads. */
  public boolean mayWriteMemory() {
    return switch (op) {
      case STORE, ATOMICRMW, CMPXCHG, FENCE -> true;
      case LOAD -> !isSimpleAccess();
      case CALL -> !calleeHas(Attribute.MEMORY_NONE) && !calleeHas(Attribute.MEMORY_READ);
      case INTRINSIC -> intrinsic().touchesMemory();
      default -> false;
    };
  }

  /** Whether the instruction must stay even if its result is unused. */
  public boolean hasSideEffects() {
    if (op.isPure()) return false;
    return switch (op) {
      case CALL -> mayWriteMemory() || !calleeHas(Attribute.WILL_RETURN);
      case INTRINSIC -> intrinsic().hasSideEffects();
      default -> op.isTerminator() || mayWriteMemory();
    };
  }

  /** Whether it has an effect beyond a plain load, store or branch, as an atomic or a call does. */
  public boolean synchronizes() {
    if (laneMask() != null) return mayWriteMemory();
    return hasSideEffects() && !op.isTerminator() && !isSimpleAccess();
  }

  /** The lanes that a {@code _sync} operation waits for; null for any other instruction. */
  public @Nullable Value laneMask() {
    return op == Op.INTRINSIC && intrinsic().unmasked() != null ? operand(operandCount - 1) : null;
  }

  /**
   * Whether it matters which lanes run the instruction together. Every call is taken to be
   * convergent, whatever its attributes say.
   */
  public boolean isConvergent() {
    return op == Op.CALL || (op == Op.INTRINSIC && intrinsic().isConvergent());
  }

  /** Whether the result depends on the operands alone, wherever in a thread it is computed. */
  public boolean isPure() {
    return op.isPure() || (op == Op.INTRINSIC && intrinsic().isPure());
  }

  // Phis

  /** The predecessor that operand {@code index} of a phi arrives from. */
  public Block incomingBlock(int index) {
    return incoming[index];
  }

  public void setIncomingBlock(int index, Block predecessor) {
    incoming[index] = predecessor;
  }

  /** The phi's operand index for a predecessor, or -1. */
  public int incomingIndex(Block predecessor) {
    for (int i = 0; i < operandCount; i++) {
      if (incoming[i] == predecessor) return i;
    }
    return -1;
  }

  public Value incomingValue(Block predecessor) {
    return operand(incomingIndex(predecessor));
  }

  /** A phi has one entry for each predecessor, even one that has several edges to it. */
  public void addIncoming(Value value, Block predecessor) {
    addOperand(value);
    if (incoming.length < operandCount) incoming = Arrays.copyOf(incoming, operands.length);
    incoming[operandCount - 1] = predecessor;
  }

  /** Removes a phi's entry; the last entry takes its index. */
  public void removeIncoming(int index) {
    operands[index].unlink();
    operandCount--;
    operands[index] = operands[operandCount];
    operands[index].index = index;
    incoming[index] = incoming[operandCount];
  }

  // Terminators

  /** An immutable list, with any repeats. */
  public List<Block> successors() {
    return successors;
  }

  public Block successor(int index) {
    return successors.get(index);
  }

  public void setSuccessors(List<Block> targets) {
    unlinkEdges();
    successors = List.copyOf(targets);
    linkEdges();
  }

  public void setSuccessor(int index, Block target) {
    List<Block> targets = new ArrayList<>(successors);
    targets.set(index, target);
    setSuccessors(targets);
  }

  /** Redirects every edge to {@code from}. Phis are not changed. */
  public void replaceSuccessor(Block from, Block to) {
    List<Block> targets = new ArrayList<>(successors);
    for (int i = 0; i < targets.size(); i++) {
      if (targets.get(i) == from) targets.set(i, to);
    }
    setSuccessors(targets);
  }

  private void linkEdges() {
    if (block == null) return;
    touch();
    if (!successors.isEmpty()) block.function().cfgChanged();
    for (int i = 0; i < successors.size(); i++) {
      List<Block> predecessors = successors.get(i).predecessors;
      if (predecessors.isEmpty() || predecessors.getLast() != block) predecessors.add(block);
    }
  }

  private void unlinkEdges() {
    if (block == null || successors.isEmpty()) return;
    block.function().cfgChanged();
    for (int i = 0; i < successors.size(); i++) successors.get(i).predecessors.remove(block);
  }

  // Position

  public Block block() {
    if (block == null) throw new IllegalStateException(op + " is in no block");
    return block;
  }

  public Function function() {
    return block().function();
  }

  /** Whether the instruction is in no block. */
  public boolean isErased() {
    return block == null;
  }

  public @Nullable Instruction previous() {
    return previous;
  }

  public @Nullable Instruction next() {
    return next;
  }

  /** Puts this instruction, new or not, just before another one. */
  public void moveBefore(Instruction position) {
    place(position.block(), position);
  }

  /** Puts this instruction, new or not, just after another one. */
  public void moveAfter(Instruction position) {
    place(position.block(), position.next);
  }

  /** Deletes an instruction that has no uses left. */
  public void erase() {
    if (block != null) block.function().forget(this);
    unlink();
    for (int i = 0; i < operandCount; i++) operands[i].unlink();
    operandCount = 0;
    operands = NO_USES;
  }

  /** Gives all uses to another value, and deletes this instruction. */
  public void replaceWith(Value replacement) {
    replaceUsesWith(replacement);
    erase();
  }

  void place(Block destination, @Nullable Instruction before) {
    if (before == this) return;
    unlink();
    if (id < 0) destination.function().number(this);
    block = destination;
    next = before;
    previous = before == null ? destination.last : before.previous;
    if (previous == null) destination.first = this;
    else previous.next = this;
    if (before == null) destination.last = this;
    else before.previous = this;
    linkEdges();
  }

  private void unlink() {
    if (block == null) return;
    Block owner = block;
    touch();
    unlinkEdges();
    if (previous == null) owner.first = next;
    else previous.next = next;
    if (next == null) owner.last = previous;
    else next.previous = previous;
    block = null;
  }

  private String mnemonic() {
    return op == Op.INTRINSIC ? intrinsic().llvmName() : op.keyword();
  }

  @Override
  public String toString() {
    StringBuilder text = new StringBuilder();
    if (!type().isVoid()) text.append("%v").append(id).append(" = ").append(type()).append(' ');
    text.append(mnemonic());
    for (int i = 0; i < operandCount; i++) {
      text.append(i == 0 ? " " : ", ");
      text.append(operand(i) instanceof Instruction source ? "%v" + source.id : operand(i));
    }
    return text.toString();
  }
}
