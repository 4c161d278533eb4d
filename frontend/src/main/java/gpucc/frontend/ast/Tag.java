package gpucc.frontend.ast;

/** The keyword that introduces a class or an enumeration. */
public enum Tag {
  STRUCT,
  CLASS,
  UNION,
  ENUM
}
