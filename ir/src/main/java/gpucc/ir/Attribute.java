package gpucc.ir;

/** A fact about a function, a parameter or a result, with LLVM's name and meaning. */
public enum Attribute {
  ALWAYS_INLINE("alwaysinline"),
  NO_INLINE("noinline"),
  INLINE_HINT("inlinehint"),
  CONVERGENT("convergent"),
  NO_RETURN("noreturn"),
  NO_UNWIND("nounwind"),
  NO_RECURSE("norecurse"),
  WILL_RETURN("willreturn"),
  /** On a function: it touches no memory that its caller can see. */
  MEMORY_NONE("memory(none)"),
  /** On a function: it writes no memory that its caller can see. */
  MEMORY_READ("memory(read)"),

  SIGN_EXTEND("signext"),
  ZERO_EXTEND("zeroext"),
  IN_REGISTER("inreg"),
  NO_ALIAS("noalias"),
  NO_UNDEF("noundef"),
  NON_NULL("nonnull"),
  READ_ONLY("readonly"),
  WRITE_ONLY("writeonly"),
  READ_NONE("readnone"),

  /** This and the next two have a number. */
  ALIGN("align"),
  DEREFERENCEABLE("dereferenceable"),
  DEREFERENCEABLE_OR_NULL("dereferenceable_or_null"),

  /** This and the next two have a type. */
  BY_REF("byref"),
  BY_VALUE("byval"),
  STRUCT_RETURN("sret");

  private final String keyword;

  Attribute(String keyword) {
    this.keyword = keyword;
  }

  public String keyword() {
    return keyword;
  }

  public boolean hasNumber() {
    return this == ALIGN || this == DEREFERENCEABLE || this == DEREFERENCEABLE_OR_NULL;
  }

  public boolean hasType() {
    return this == BY_REF || this == BY_VALUE || this == STRUCT_RETURN;
  }
}
