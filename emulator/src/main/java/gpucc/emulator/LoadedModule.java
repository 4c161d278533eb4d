package gpucc.emulator;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A code object in device memory, relocated. */
public final class LoadedModule {
  /** A device variable. */
  public record Variable(long address, long size) {}

  private final Map<String, Kernel> kernels = new HashMap<>();
  private final Map<String, Variable> variables = new HashMap<>();

  LoadedModule() {}

  /** The kernel with this symbol name. */
  public @Nullable Kernel kernel(String name) {
    return kernels.get(name);
  }

  /** The exported variable with this symbol name. */
  public @Nullable Variable variable(String name) {
    return variables.get(name);
  }
}
