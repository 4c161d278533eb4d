package gpucc.sema.model;

/** The bits of a set of qualifiers. Those above {@link #RESTRICT} hold an {@link AddressSpace}. */
public final class Qualifier {
  public static final int CONST = 1;
  public static final int VOLATILE = 2;
  public static final int RESTRICT = 4;
  public static final int CV = CONST | VOLATILE;
  public static final int ADDRESS_SPACE_SHIFT = 3;

  private Qualifier() {}

  /** Whether {@code outer} has every const and volatile that {@code inner} has. */
  public static boolean includes(int outer, int inner) {
    return (inner & ~outer & CV) == 0;
  }
}
