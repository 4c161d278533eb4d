package gpucc.isa;

/** A hardware generation, which fixes the layout of the instruction formats. */
public enum Generation {
  GFX8,
  GFX9,
  GFX10,
  GFX11,
  GFX12;

  public boolean atLeast(Generation other) {
    return ordinal() >= other.ordinal();
  }
}
