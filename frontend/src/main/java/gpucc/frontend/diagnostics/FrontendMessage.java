package gpucc.frontend.diagnostics;

/** The messages of the lexer, the preprocessor and the parser. */
public enum FrontendMessage implements Message {
  TOO_MANY_ERRORS(Severity.FATAL, "too many errors emitted, stopping now"),
  EXPANDED_FROM(Severity.NOTE, "expanded from macro '%0'");

  private final Severity severity;
  private final String template;

  FrontendMessage(Severity severity, String template) {
    this.severity = severity;
    this.template = template;
  }

  @Override
  public Severity severity() {
    return severity;
  }

  @Override
  public String template() {
    return template;
  }
}
