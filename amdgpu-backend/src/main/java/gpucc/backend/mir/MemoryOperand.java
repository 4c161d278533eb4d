package gpucc.backend.mir;

import org.jspecify.annotations.Nullable;

/**
 * What a memory instruction touches, for scheduling and for the printed machine IR.
 *
 * @param pointer the name of the IR pointer
 * @param object the distinct allocation that holds the bytes, compared by identity, if known
 */
public record MemoryOperand(
    Kind kind,
    int addressSpace,
    int bytes,
    int alignment,
    boolean dereferenceable,
    String pointer,
    @Nullable Object object) {
  private static final int FLAT = 0;

  /** How the access is ordered with others. */
  public enum Kind {
    /** Reads memory that nothing writes while the kernel runs. */
    INVARIANT_LOAD,
    LOAD,
    STORE,
    /** Volatile or atomic: keeps its place among all other accesses. */
    ORDERED_LOAD,
    ORDERED_STORE
  }

  /** An access that the source did not ask for, such as one of a kernel argument. */
  public static MemoryOperand internal(Kind kind, int addressSpace, int bytes) {
    return new MemoryOperand(kind, addressSpace, bytes, 4, false, "stack", null);
  }

  public boolean isOrdered() {
    return kind == Kind.ORDERED_LOAD || kind == Kind.ORDERED_STORE;
  }

  public boolean writes() {
    return kind == Kind.STORE || kind == Kind.ORDERED_STORE;
  }

  public boolean sharesSpace(MemoryOperand other) {
    return addressSpace == other.addressSpace || addressSpace == FLAT || other.addressSpace == FLAT;
  }

  /** Whether the two may touch the same bytes. */
  public boolean mayOverlap(MemoryOperand other) {
    return sharesSpace(other) && (object == null || other.object == null || object == other.object);
  }

  /** The operand of one instruction that does both accesses. */
  public MemoryOperand with(MemoryOperand other) {
    Object common = object == other.object ? object : null;
    return new MemoryOperand(
        kind, addressSpace, bytes + other.bytes, alignment, false, pointer, common);
  }

  @Override
  public String toString() {
    return "("
        + (isOrdered() ? "volatile " : "")
        + (dereferenceable ? "dereferenceable " : "")
        + (writes() ? "store " + bytes + " into %" : "load " + bytes + " from %")
        + pointer
        + ", align "
        + alignment
        + ")";
  }
}
