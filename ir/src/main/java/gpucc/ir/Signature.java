package gpucc.ir;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A function's type. */
public record Signature(Type result, List<Type> parameters, boolean variadic) {
  public Signature {
    parameters = List.copyOf(parameters);
  }

  public static Signature of(Type result, Type... parameters) {
    return new Signature(result, List.of(parameters), false);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Signature that
        && variadic == that.variadic
        && result.equals(that.result)
        && parameters.equals(that.parameters);
  }

  @Override
  public int hashCode() {
    return result.hashCode() * 31 + parameters.hashCode();
  }
}
