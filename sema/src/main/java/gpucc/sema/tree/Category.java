package gpucc.sema.tree;

/** The value category of an expression. */
public enum Category {
  PRVALUE,
  LVALUE,
  XVALUE
}
