package gpucc.isa.program;

import java.nio.ByteBuffer;
import java.util.List;

/**
 * A variable in global or constant memory.
 *
 * @param data its first bytes, up to the buffer's limit; the rest is zero
 * @param exported whether the runtime can find it by name
 */
public record Variable(
    String name,
    long size,
    int alignment,
    ByteBuffer data,
    List<Pointer> pointers,
    boolean readOnly,
    boolean exported) {

  /** The most bytes that a program's read-only and non-zero variables may have together. */
  public static final long MAX_STORED_BYTES = 1L << 29;

  /** Eight bytes of the variable that the loader sets to the address of a symbol plus an addend. */
  public record Pointer(long offset, String symbol, long addend) {}
}
