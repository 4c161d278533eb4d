package gpucc.driver.device;

import gpucc.ir.AddressSpace;
import gpucc.ir.Constant;
import gpucc.ir.Function;
import gpucc.ir.Global;
import gpucc.ir.GlobalVariable;
import gpucc.ir.Module;
import gpucc.ir.Type;
import gpucc.ir.Visibility;
import gpucc.ir.analysis.References;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Gives each kernel that may launch others a symbol by which the runtime library knows it. */
final class ParentKernels {
  private static final String QUEUE = "__gpucc_children";
  private static final String POSTFIX = ".parent";

  private ParentKernels() {}

  static void mark(Module module) {
    GlobalVariable queue = module.variable(QUEUE);
    if (queue == null) return;
    Map<Global, List<Global>> users = new HashMap<>();
    Set<Global> addressTaken = new HashSet<>();
    for (Global user : module.globals()) {
      References references = References.of(user);
      addressTaken.addAll(references.others());
      for (List<Global> used : List.of(references.called(), references.others())) {
        for (Global each : used) users.computeIfAbsent(each, _ -> new ArrayList<>()).add(user);
      }
    }
    Set<Global> launching = new HashSet<>();
    boolean throughPointer = false;
    for (List<Global> work = new ArrayList<>(List.of(queue)); !work.isEmpty(); ) {
      Global global = work.removeLast();
      if (!launching.add(global)) continue;
      throughPointer |= global instanceof Function && addressTaken.contains(global);
      work.addAll(users.getOrDefault(global, List.of()));
    }
    for (Function kernel : module.definedFunctions()) {
      if (!kernel.isKernel() || !(throughPointer || launching.contains(kernel))) continue;
      GlobalVariable mark =
          module.addVariable(kernel.name() + POSTFIX, Type.I32, AddressSpace.GLOBAL);
      mark.setInitializer(Constant.i32(0));
      mark.setVisibility(Visibility.PROTECTED);
    }
  }
}
