package gpucc.ir.opt;

import gpucc.ir.Function;
import gpucc.ir.Global;
import gpucc.ir.Module;
import gpucc.ir.analysis.References;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Removes the symbols that no kernel, exported symbol or listed symbol leads to. */
public final class DeadGlobals {
  private final Set<Global> live = new HashSet<>();
  private final List<Global> work = new ArrayList<>();

  private DeadGlobals() {}

  public static void run(Module module) {
    DeadGlobals pass = new DeadGlobals();
    for (Global global : module.globals()) {
      boolean kernel = global instanceof Function function && function.isKernel();
      if (!global.isDeclaration() && (kernel || !global.linkage().isDiscardable())) {
        pass.mark(global);
      }
    }
    for (Global used : module.compilerUsed()) pass.mark(used);
    for (Module.Constructor constructor : module.constructors()) pass.mark(constructor.function());
    while (!pass.work.isEmpty()) pass.scan(pass.work.removeLast());
    for (Global global : module.globals()) {
      if (!pass.live.contains(global)) module.remove(global);
    }
  }

  private void scan(Global global) {
    References references = References.of(global);
    for (Global callee : references.called()) mark(callee);
    for (Global other : references.others()) mark(other);
  }

  private void mark(Global global) {
    if (live.add(global)) work.add(global);
  }
}
