package gpucc.frontend.diagnostics;

/** Ends a compilation. The reason is already among the {@link Diagnostics}. */
public final class FatalError extends RuntimeException {
  private static final long serialVersionUID = 1;

  FatalError(Diagnostic reason) {
    super(reason.toString(), null, false, false);
  }
}
