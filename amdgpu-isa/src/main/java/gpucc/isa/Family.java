package gpucc.isa;

/** The processors that share one instruction set: a column of the {@link Opcode} table. */
public enum Family {
  GFX803(Generation.GFX8),
  GFX900(Generation.GFX9),
  GFX906(Generation.GFX9),
  GFX908(Generation.GFX9),
  GFX90A(Generation.GFX9),
  GFX942(Generation.GFX9),
  GFX950(Generation.GFX9),
  GFX1010(Generation.GFX10),
  GFX1030(Generation.GFX10),
  GFX1100(Generation.GFX11),
  GFX1150(Generation.GFX11),
  GFX1200(Generation.GFX12),
  GFX1250(Generation.GFX12);

  private final Generation generation;

  Family(Generation generation) {
    this.generation = generation;
  }

  public Generation generation() {
    return generation;
  }

  /** Whether this family lies in the inclusive range. */
  public boolean within(Family first, Family last) {
    return ordinal() >= first.ordinal() && ordinal() <= last.ordinal();
  }
}
