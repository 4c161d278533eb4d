package gpucc.sema.analysis;

/** Thrown when an expression in a template's pattern turns out to depend on a parameter. */
final class Dependent extends RuntimeException {
  private static final long serialVersionUID = 1;

  Dependent() {
    super(null, null, false, false);
  }
}
