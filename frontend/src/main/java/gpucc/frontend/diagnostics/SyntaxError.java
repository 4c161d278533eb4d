package gpucc.frontend.diagnostics;

import gpucc.frontend.source.Span;

/** Abandons the directive, statement or declaration at hand. Who catches it decides if it shows. */
public final class SyntaxError extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final transient Diagnostic diagnostic;

  public SyntaxError(Diagnostic diagnostic) {
    super(diagnostic.text(), null, false, false);
    this.diagnostic = diagnostic;
  }

  public SyntaxError(Span span, Message message, Object... arguments) {
    this(Diagnostic.of(span, message, arguments));
  }

  public Diagnostic diagnostic() {
    return diagnostic;
  }
}
