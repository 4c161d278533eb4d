package gpucc.emulator;

/**
 * A launch or a load failed. The message is complete and meant for the user: for a fault in a
 * kernel it names the kernel, the block, the thread and the instruction, over several lines.
 */
public final class DeviceFault extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** What went wrong, in the classes that the runtime APIs have error codes for. */
  public enum Kind {
    /** The bytes are no code object that the emulator can load. */
    INVALID_CODE_OBJECT,
    /** The grid, the block or the LDS size is not allowed. Nothing ran. */
    INVALID_LAUNCH,
    ILLEGAL_ADDRESS,
    MISALIGNED_ADDRESS,
    STACK_OVERFLOW,
    /** An unknown instruction, a register past the declared count, a missing wait or a hazard. */
    ILLEGAL_INSTRUCTION,
    /** The kernel trapped: a failed assertion or {@code abort}. */
    TRAP,
    /** A barrier or a spin loop that can never complete. */
    DEADLOCK,
    /** A race or a read of uninitialised memory, under {@code GPUCC_CHECK=race}. */
    RACE
  }

  private final Kind kind;

  public DeviceFault(Kind kind, String message) {
    super(message, null, false, false);
    this.kind = kind;
  }

  public Kind kind() {
    return kind;
  }
}
