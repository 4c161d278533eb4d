package gpucc.irgen;

import gpucc.sema.TranslationUnit;
import gpucc.sema.abi.Mangler;
import gpucc.sema.model.Function;
import gpucc.sema.model.Variable;
import java.util.ArrayList;
import java.util.List;

/**
 * What the module must hold. Everything else is emitted when these reach it.
 *
 * @param localPostfix what tells this file's own kernels from those of other files
 */
public record Roots(List<Kernel> kernels, List<DeviceVariable> variables, String localPostfix) {
  public static boolean isFileLocal(Function kernel) {
    return kernel.linkage == gpucc.sema.model.Linkage.INTERNAL || Mangler.isFileLocal(kernel);
  }

  /** A kernel, under the symbol that the host registers. */
  public record Kernel(Function function, String symbol) {}

  /**
   * A device variable.
   *
   * @param exported whether the runtime can find it by its symbol
   * @param pinned whether it is listed in {@code llvm.compiler.used}
   */
  public record DeviceVariable(
      Variable variable, String symbol, boolean exported, boolean pinned) {}

  /** Every kernel and every external variable that the file defines, under its own symbol. */
  public static Roots allOf(TranslationUnit unit) {
    List<Kernel> kernels = new ArrayList<>();
    for (Function kernel : unit.kernels()) {
      kernels.add(
          new Kernel(kernel, unit.language().isOpenCl() ? kernel.name : Mangler.mangle(kernel)));
    }
    List<DeviceVariable> variables = new ArrayList<>();
    for (Variable variable : unit.deviceVariables()) {
      if (variable.isDefined && variable.linkage == gpucc.sema.model.Linkage.EXTERNAL) {
        variables.add(new DeviceVariable(variable, Mangler.mangle(variable), true, false));
      }
    }
    return new Roots(kernels, variables, "");
  }
}
