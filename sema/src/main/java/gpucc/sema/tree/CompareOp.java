package gpucc.sema.tree;

/** A comparison. */
public enum CompareOp {
  EQUAL,
  NOT_EQUAL,
  LESS,
  LESS_EQUAL,
  GREATER,
  GREATER_EQUAL
}
