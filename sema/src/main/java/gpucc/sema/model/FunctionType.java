package gpucc.sema.model;

import java.util.List;

/**
 * A function type. Parameters are decayed and unqualified, and do not include {@code this}, whose
 * pointee has {@code thisQualifiers}.
 *
 * @param noexcept a bool, or in a pattern what stands for one. The type of a {@link Function}
 *     leaves it false, since its condition may be evaluated only when the function is used.
 */
public record FunctionType(
    Type result,
    List<Type> parameters,
    boolean variadic,
    int thisQualifiers,
    RefQualifier refQualifier,
    TemplateArg noexcept)
    implements Type {
  private static final TemplateArg MAY_THROW = new TemplateArg.Value(Primitive.BOOL, 0);
  private static final TemplateArg NEVER_THROWS = new TemplateArg.Value(Primitive.BOOL, 1);

  /** What follows the parameters of a member function: nothing, {@code &} or {@code &&}. */
  public enum RefQualifier {
    NONE,
    LVALUE,
    RVALUE
  }

  public FunctionType(
      Type result,
      List<Type> parameters,
      boolean variadic,
      int thisQualifiers,
      RefQualifier refQualifier) {
    this(result, parameters, variadic, thisQualifiers, refQualifier, MAY_THROW);
  }

  public FunctionType(Type result, List<Type> parameters) {
    this(result, parameters, false, 0, RefQualifier.NONE);
  }

  public FunctionType withResult(Type newResult) {
    return new FunctionType(
        newResult, parameters, variadic, thisQualifiers, refQualifier, noexcept);
  }

  public boolean isNoexcept() {
    return noexcept.equals(NEVER_THROWS);
  }

  public FunctionType withNoexcept(boolean holds) {
    return withNoexcept(holds ? NEVER_THROWS : MAY_THROW);
  }

  public FunctionType withNoexcept(TemplateArg condition) {
    return new FunctionType(result, parameters, variadic, thisQualifiers, refQualifier, condition);
  }

  /** Whether all is equal but the result types and {@code noexcept}. */
  public boolean hasSameParameters(FunctionType that) {
    return variadic == that.variadic
        && thisQualifiers == that.thisQualifiers
        && refQualifier == that.refQualifier
        && parameters.equals(that.parameters);
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof FunctionType that
        && result.equals(that.result)
        && noexcept.equals(that.noexcept)
        && hasSameParameters(that);
  }

  @Override
  public int hashCode() {
    return result.hashCode() * 47 + parameters.hashCode();
  }

  @Override
  public String toString() {
    return TypePrinter.print(this);
  }
}
