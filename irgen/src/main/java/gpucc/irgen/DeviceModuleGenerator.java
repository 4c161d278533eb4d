package gpucc.irgen;

import gpucc.frontend.diagnostics.Diagnostics;
import gpucc.ir.Module;
import gpucc.sema.TranslationUnit;
import gpucc.sema.model.Function;

/** Generates the device module: the roots first, then whatever the code emitted so far names. */
public final class DeviceModuleGenerator {
  private DeviceModuleGenerator() {}

  /** The module is meaningful only if {@code diagnostics} has no errors afterwards. */
  public static Module generate(
      TranslationUnit unit, Roots roots, DeviceOptions options, Diagnostics diagnostics) {
    ModuleContext context = new ModuleContext(unit, options, diagnostics);
    context.functions.addKernels(roots);
    context.variables.addRoots(roots.variables());
    if (options.relocatable()) {
      for (Function function : unit.deviceFunctions()) {
        context.functions.export(function);
      }
      if (context.isOpenCl()) unit.kernels().forEach(context.functions::export);
    }
    context.functions.emitPending();
    if (unit.language().isOpenCl()) OpenClKernels.describeModule(context);
    return context.module;
  }
}
