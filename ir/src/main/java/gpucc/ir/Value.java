package gpucc.ir;

/**
 * An operand: a constant, a global's address, an argument or an instruction's result. Compare
 * values with {@code equals}, since equal constants need not be the same object.
 */
public abstract sealed class Value permits Constant, Local {
  Value() {}

  public abstract Type type();

  /** Whether this is the result of an instruction with the given operation. */
  public boolean is(Op op) {
    return false;
  }

  /** Whether this is the result of the given intrinsic. */
  public boolean is(Intrinsic intrinsic) {
    return false;
  }

  /** Whether this is the integer constant with these low bits. */
  public boolean isConstant(long value) {
    return false;
  }
}
