package gpucc.ir;

/** How a symbol meets those of other modules. In lower case, the names are LLVM's. */
public enum Linkage {
  EXTERNAL,
  INTERNAL,
  PRIVATE,
  LINKONCE,
  LINKONCE_ODR,
  WEAK,
  WEAK_ODR,
  COMMON,
  APPENDING,
  EXTERN_WEAK,
  AVAILABLE_EXTERNALLY;

  /** Invisible to other modules. */
  public boolean isLocal() {
    return this == INTERNAL || this == PRIVATE;
  }

  /** May be dropped when this module does not use it. */
  public boolean isDiscardable() {
    return isLocal() || this == LINKONCE || this == LINKONCE_ODR || this == AVAILABLE_EXTERNALLY;
  }

  /** Another module may replace the definition with a different one. */
  public boolean isInterposable() {
    return this == LINKONCE || this == WEAK || this == COMMON || this == EXTERN_WEAK;
  }
}
