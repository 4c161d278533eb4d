package gpucc.frontend.ast;

/** The qualifiers written on a type or a member function. */
public record Qualifiers(boolean isConst, boolean isVolatile, boolean isRestrict) {
  public static final Qualifiers NONE = new Qualifiers(false, false, false);

  public boolean isEmpty() {
    return !isConst && !isVolatile && !isRestrict;
  }
}
