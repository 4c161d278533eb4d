package gpucc.backend.mir;

/** Where a temporary lives. Spill slots are banks too, so one allocator places all five. */
public enum Bank {
  /** SGPRs: one value for the wave. */
  SCALAR("s"),
  /** VGPRs: one value for each lane. */
  VECTOR("v"),
  /** AGPRs: the sums of MFMA instructions. Only the allocator puts values here. */
  ACCUMULATOR("a"),
  /** Spilled scalars, each in one lane of a reserved VGPR. */
  SCALAR_SLOT("lane"),
  /** Spilled vectors and sums, in the AGPRs that are left or in scratch. */
  VECTOR_SLOT("slot");

  private final String prefix;

  Bank(String prefix) {
    this.prefix = prefix;
  }

  /** Whether values live along the wave's (linear) edges rather than a lane's (logical) ones. */
  public boolean isLinear() {
    return this == SCALAR || this == SCALAR_SLOT;
  }

  public boolean isSlot() {
    return this == SCALAR_SLOT || this == VECTOR_SLOT;
  }

  /** The bank that this one spills into. */
  public Bank slots() {
    return isLinear() ? SCALAR_SLOT : VECTOR_SLOT;
  }

  public String prefix() {
    return prefix;
  }
}
