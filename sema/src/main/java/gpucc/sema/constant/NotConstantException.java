package gpucc.sema.constant;

import gpucc.frontend.source.Span;

/** Says why an expression is not constant. The message suits a note, in lower case. */
public final class NotConstantException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private transient Span span = Span.NONE;
  private boolean hasSpan;
  private final boolean isLimit;

  NotConstantException(String reason) {
    this(reason, false);
  }

  NotConstantException(String reason, boolean isLimit) {
    super(reason, null, false, false);
    this.isLimit = isLimit;
  }

  /** The innermost expression that could not be evaluated. */
  public Span span() {
    return span;
  }

  /** Whether evaluation was given up for taking too many steps or nested calls. */
  public boolean isLimit() {
    return isLimit;
  }

  NotConstantException at(Span where) {
    if (!hasSpan) span = where;
    hasSpan = true;
    return this;
  }
}
