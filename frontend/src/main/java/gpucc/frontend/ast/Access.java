package gpucc.frontend.ast;

/** Who may name a member or a base. */
public enum Access {
  PUBLIC,
  PROTECTED,
  PRIVATE
}
