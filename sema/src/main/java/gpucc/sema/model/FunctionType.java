package gpucc.sema.model;

import java.util.List;

/**
 * A function type. Parameters are decayed and unqualified, and do not include {@code this}, whose
 * pointee has {@code thisQualifiers}. {@code noexcept} is not part of it.
 */
public record FunctionType(
    Type result,
    List<Type> parameters,
    boolean variadic,
    int thisQualifiers,
    RefQualifier refQualifier)
    implements Type {
  /** What follows the parameters of a member function: nothing, {@code &} or {@code &&}. */
  public enum RefQualifier {
    NONE,
    LVALUE,
    RVALUE
  }

  public FunctionType(Type result, List<Type> parameters) {
    this(result, parameters, false, 0, RefQualifier.NONE);
  }

  public FunctionType withResult(Type newResult) {
    return new FunctionType(newResult, parameters, variadic, thisQualifiers, refQualifier);
  }

  /** Whether all but the result types are equal. */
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
