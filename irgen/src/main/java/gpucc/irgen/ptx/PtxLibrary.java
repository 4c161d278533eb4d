package gpucc.irgen.ptx;

import gpucc.ir.Global;
import gpucc.ir.Value;
import org.jspecify.annotations.Nullable;

/** What lies outside a function: the device library, and the symbols of the program. */
public interface PtxLibrary {
  /**
   * Calls the overload that takes exactly these values, the unsigned one of two; null if there is
   * none.
   */
  @Nullable Value call(String name, Value... arguments);

  /** The function or variable that has this symbol; null if there is none. */
  @Nullable Global symbol(String name);
}
