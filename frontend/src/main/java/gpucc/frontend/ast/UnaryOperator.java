package gpucc.frontend.ast;

/** The operators with one operand. */
public enum UnaryOperator {
  PLUS("+"),
  NEGATE("-"),
  COMPLEMENT("~"),
  NOT("!"),
  DEREFERENCE("*"),
  ADDRESS("&"),
  PRE_INCREMENT("++"),
  PRE_DECREMENT("--"),
  POST_INCREMENT("++"),
  POST_DECREMENT("--");

  private final String symbol;

  UnaryOperator(String symbol) {
    this.symbol = symbol;
  }

  public String symbol() {
    return symbol;
  }
}
