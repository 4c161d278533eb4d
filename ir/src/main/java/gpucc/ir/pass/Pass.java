package gpucc.ir.pass;

import gpucc.ir.Function;
import gpucc.ir.Module;
import java.util.function.Consumer;

/** A named step of a pipeline. */
public sealed interface Pass {
  String name();

  /**
   * A pass over each defined function. It changes nothing else, so functions may run in parallel.
   */
  static Pass onFunctions(String name, Consumer<Function> body) {
    return new OnFunctions(name, body);
  }

  static Pass onModule(String name, Consumer<Module> body) {
    return new OnModule(name, body);
  }

  /** See {@link Pass#onFunctions}. */
  record OnFunctions(String name, Consumer<Function> body) implements Pass {}

  /** See {@link Pass#onModule}. */
  record OnModule(String name, Consumer<Module> body) implements Pass {}
}
