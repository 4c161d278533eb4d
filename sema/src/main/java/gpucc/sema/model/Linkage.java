package gpucc.sema.model;

/** Who else can name or define a function or variable. */
public enum Linkage {
  /** Static, in an unnamed namespace, local, or a namespace's const variable. */
  INTERNAL,
  /** Inline or implicitly instantiated: other files may hold the same definition. */
  INLINE,
  EXTERNAL
}
