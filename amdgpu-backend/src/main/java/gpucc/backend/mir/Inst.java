package gpucc.backend.mir;

import gpucc.isa.Broadcast;
import gpucc.isa.Modifiers;
import gpucc.isa.Opcode;
import gpucc.isa.SourceLine;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A machine instruction. Passes edit its operand arrays in place. SCC is not an operand: its reader
 * follows its writer in the same block, and no pass puts another writer between them.
 */
public final class Inst {
  public static final Arg[] NONE = new Arg[0];

  /** What a {@link Kind#WAIT} waits for. */
  public static final int LOADS = 1;

  public static final int STORES = 2;
  public static final int LDS = 4;
  public static final int SCALAR_LOADS = 8;

  /** A hardware instruction, or a pseudo-instruction that a later pass expands. */
  public enum Kind {
    HARDWARE,
    /** Copies each source to the result at its index, all at once. Keeps SCC. */
    COPY,
    /** Defines the registers that hold the function's inputs. */
    START,
    /** Calls the address in the first source; the other operands are pinned by the convention. */
    CALL,
    /** Returns to the address in the first source. */
    RETURN,
    /** Lanes in the source mask take the first logical edge, and the others the second. */
    DIVERGENT_BRANCH,
    /** A 64-bit scalar sum of the two words of each of two values, whole until it is numbered. */
    WIDE_ADD,
    /** Waits for the memory accesses that the source names, in {@link #LOADS} and its kin. */
    WAIT,
    /** The address of a symbol, relative to the program counter. */
    ADDRESS,
    /** Ends the kernel if any lane is active. Its source, if any, is the address of the queue. */
    TRAP,
    /** A trap that reports that the stack is too small. */
    STACK_OVERFLOW,
    /** Gives the bytes of stack that the kernel needs without recursion. */
    STACK_BYTES
  }

  private final Kind kind;
  private @Nullable Opcode opcode;
  private final Arg[] results;
  private Arg[] sources;
  private Modifiers modifiers = Modifiers.NONE;
  private @Nullable MemoryOperand memory;
  private @Nullable SourceLine line;
  private @Nullable String symbol;
  private boolean ordered;
  private boolean crossLane;
  private boolean tied;
  private boolean partial;

  public Inst(Kind kind, Arg[] results, Arg... sources) {
    this.kind = kind;
    this.results = results;
    this.sources = sources;
  }

  public static Inst of(Opcode opcode, Arg[] results, Arg... sources) {
    Inst inst = new Inst(Kind.HARDWARE, results, sources);
    inst.opcode = opcode;
    return inst;
  }

  public static Inst of(Opcode opcode, Arg result, Arg... sources) {
    return of(opcode, new Arg[] {result}, sources);
  }

  /** An instruction without operands; a branch finds its target in the block's edges. */
  public static Inst of(Opcode opcode) {
    return of(opcode, NONE, NONE);
  }

  public static Inst copy(Arg result, Arg source) {
    return new Inst(Kind.COPY, new Arg[] {result}, source);
  }

  public Kind kind() {
    return kind;
  }

  public boolean isCopy() {
    return kind == Kind.COPY;
  }

  public boolean is(Opcode wanted) {
    return opcode == wanted;
  }

  /** The opcode of a hardware instruction. */
  public Opcode opcode() {
    return Objects.requireNonNull(opcode);
  }

  public void replace(Opcode changed, Arg... changedSources) {
    opcode = changed;
    sources = changedSources;
  }

  public Arg[] results() {
    return results;
  }

  public Arg[] sources() {
    return sources;
  }

  public Modifiers modifiers() {
    return modifiers;
  }

  public Inst with(Modifiers changed) {
    modifiers = changed;
    return this;
  }

  public @Nullable MemoryOperand memory() {
    return memory;
  }

  public Inst accessing(MemoryOperand access) {
    memory = access;
    return this;
  }

  public @Nullable SourceLine line() {
    return line;
  }

  public Inst at(@Nullable SourceLine where) {
    line = where;
    return this;
  }

  /** The symbol of an {@link Kind#ADDRESS}. */
  public @Nullable String symbol() {
    return symbol;
  }

  public Inst naming(String name) {
    symbol = name;
    return this;
  }

  /** Marks an effect that keeps its place among all memory accesses and other such effects. */
  public Inst ordered() {
    ordered = true;
    return this;
  }

  public boolean isOrdered() {
    return ordered || kind == Kind.CALL || (memory != null && memory.isOrdered());
  }

  /** Marks a result that depends on which lanes are active, so that it stays in its block. */
  public Inst crossLane() {
    crossLane = true;
    return this;
  }

  public boolean isCrossLane() {
    return crossLane;
  }

  /** Marks the last source as the old value of the first result: they share a register. */
  public Inst tied() {
    tied = true;
    return this;
  }

  public void untie() {
    tied = false;
  }

  public boolean isTied() {
    return tied;
  }

  /** Marks a matrix instruction that has to spare the inactive lanes, which changes SCC. */
  public Inst partial() {
    partial = true;
    return this;
  }

  public boolean isPartial() {
    return partial;
  }

  /**
   * What a partial instruction keeps for the inactive lanes: the factors, which they have to clear
   * if they reach other warps, and last the result.
   */
  public List<Arg> sparedOperands() {
    if (!partial) return List.of();
    Broadcast broadcast = modifiers.broadcast();
    boolean staysInWarp =
        opcode().matrix().blocks() == 16 && broadcast.cbsz() < 4 && broadcast.blgp() == 0;
    return staysInWarp ? List.of(results[0]) : List.of(sources[0], sources[1], results[0]);
  }

  public boolean isMatrix() {
    return opcode != null && opcode.format().isMatrix();
  }

  public boolean isValu() {
    return opcode != null && opcode.format().isValu();
  }

  public boolean isMemoryFormat() {
    return opcode != null && opcode.format().isMemory();
  }

  public boolean readsScc() {
    return opcode != null && opcode.signature().readsScc();
  }

  public boolean writesScc() {
    if (opcode == null) return kind == Kind.CALL || kind == Kind.ADDRESS || kind == Kind.WIDE_ADD;
    return partial || opcode.signature().writesScc();
  }

  /** Whether the instruction matters even if nothing reads its results. Terminators aside. */
  public boolean hasEffect() {
    if (isOrdered() || kind == Kind.START || (memory != null && memory.writes())) return true;
    for (Arg result : results) {
      if (result instanceof Arg.Fixed fixed && !fixed.isNull()) return true;
    }
    return false;
  }

  /** Whether an operand is an unmanaged register or is pinned to a register. */
  public boolean touchesFixedRegisters() {
    return anyFixed(results) || anyFixed(sources);
  }

  private static boolean anyFixed(Arg[] args) {
    for (Arg arg : args) {
      if (arg instanceof Slice slice && slice.temp().isPinned()) return true;
      if (arg instanceof Arg.Fixed fixed && fixed.isMutable()) return true;
    }
    return false;
  }
}
