package gpucc.ir;

/** A symbol's ELF visibility. */
public enum Visibility {
  DEFAULT,
  HIDDEN,
  PROTECTED
}
