package gpucc.frontend;

/** The sizes of input past which the front end refuses a file. */
public final class Limits {
  /** Nested {@code #include}s, as in g++ and clang. */
  public static final int INCLUDE_DEPTH = 200;

  /** Nested brackets, macro arguments, and template arguments. */
  public static final int NESTING = 1024;

  /** Grammar rules running at once: an {@code else if} or a label takes two, an operator one. */
  public static final int RULE_DEPTH = 32 * 1024;

  /** Tokens that one use of a macro may produce, intermediate ones included. */
  public static final int TOKENS_PER_EXPANSION = 4_000_000;

  /** Tokens in a whole preprocessed file. */
  public static final int TOKENS = 32_000_000;

  private Limits() {}
}
