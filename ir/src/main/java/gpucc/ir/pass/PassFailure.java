package gpucc.ir.pass;

import gpucc.ir.CompileException;
import gpucc.ir.Function;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A fault of the compiler's own, with the pass and the function in which it showed. */
public final class PassFailure extends IllegalStateException {
  private static final long serialVersionUID = 1;

  private @Nullable String pass;
  private @Nullable String function;

  private PassFailure(Throwable cause) {
    super(cause);
  }

  /** Does some work on one function, for a pass that goes through the module itself. */
  public static void guard(Function function, Consumer<Function> work) {
    try {
      work.accept(function);
    } catch (RuntimeException | AssertionError e) {
      throw blame(e, null, function);
    }
  }

  /** Adds what is not yet known to a failure. An error in the program stays as it is. */
  static RuntimeException blame(
      Throwable cause, @Nullable String pass, @Nullable Function function) {
    if (cause instanceof CompileException error) return error;
    PassFailure failure = cause instanceof PassFailure known ? known : new PassFailure(cause);
    if (failure.pass == null) failure.pass = pass;
    if (failure.function == null && function != null) failure.function = function.toString();
    return failure;
  }

  @Override
  public String getMessage() {
    return "pass '"
        + pass
        + "' failed on "
        + (function == null ? "the module" : function)
        + ": "
        + getCause();
  }
}
