package gpucc.ir;

/** A broken rule of the IR: a fault in the compiler, unless the IR came from the user's file. */
public final class InvalidIrException extends IllegalStateException {
  private static final long serialVersionUID = 1;

  private final transient Location location;
  private final String rule;

  InvalidIrException(Location location, String rule, String where) {
    super(rule + ": " + where);
    this.location = location;
    this.rule = rule;
  }

  public Location location() {
    return location;
  }

  public String rule() {
    return rule;
  }
}
