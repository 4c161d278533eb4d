package gpucc.ir;

/** An error in the user's program that is found after the front end. */
public final class CompileException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final transient Location location;

  /** The message starts in lower case, has no full stop and does not repeat the location. */
  public CompileException(Location location, String message) {
    super(message);
    this.location = location;
  }

  public Location location() {
    return location;
  }
}
