package gpucc.sema.model;

/**
 * An address space written in a type, as in OpenCL C. CUDA and HIP types have {@link #DEFAULT}:
 * their variables say where they live through {@link Variable#memory}.
 */
public enum AddressSpace {
  DEFAULT,
  GLOBAL,
  LOCAL,
  CONSTANT,
  PRIVATE,
  GENERIC;

  private static final AddressSpace[] ALL = values();

  static AddressSpace of(int qualifiers) {
    return ALL[qualifiers >> Qualifier.ADDRESS_SPACE_SHIFT];
  }

  /** This address space as {@link Qualifier} bits. */
  public int qualifier() {
    return ordinal() << Qualifier.ADDRESS_SPACE_SHIFT;
  }
}
