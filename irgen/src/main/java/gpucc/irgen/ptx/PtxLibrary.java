package gpucc.irgen.ptx;

import gpucc.ir.Value;
import org.jspecify.annotations.Nullable;

/** The device library, for instructions that CUDA also offers as functions. */
public interface PtxLibrary {
  /**
   * Calls the overload that takes exactly these values, the unsigned one of two; null if there is
   * none.
   */
  @Nullable Value call(String name, Value... arguments);
}
