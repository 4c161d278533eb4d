package gpucc.sema.scope;

/** Thrown when an expression in a template's pattern turns out to depend on a parameter. */
public final class Dependent extends RuntimeException {
  private static final long serialVersionUID = 1;

  public Dependent() {
    super(null, null, false, false);
  }
}
