package gpucc.isa.program;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A kernel or a callable function.
 *
 * @param blocks in layout order, the entry first; the late passes edit this list in place
 */
public record Function(String name, List<Block> blocks, @Nullable Kernel kernel, boolean exported) {
  /** A function that is exported if it is a kernel. */
  public Function(String name, List<Block> blocks, @Nullable Kernel kernel) {
    this(name, blocks, kernel, kernel != null);
  }
}
