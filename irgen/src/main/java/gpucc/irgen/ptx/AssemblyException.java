package gpucc.irgen.ptx;

/** Inline assembly that is wrong or not supported. The message is ready for a diagnostic. */
public final class AssemblyException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public AssemblyException(String message) {
    super(message, null, false, false);
  }
}
