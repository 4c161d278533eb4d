package gpucc.backend;

import gpucc.backend.abi.CallGraph;
import gpucc.backend.mir.RegisterBudget;
import gpucc.ir.Function;
import gpucc.ir.Module;
import gpucc.isa.Target;
import java.util.HashMap;
import java.util.Map;

/** The register budget of each function: a kernel's own, or the least of those that may call it. */
final class Budgets {
  /** LLVM's attribute for the second launch bound: {@code "MIN"} or {@code "MIN,MAX"} waves. */
  private static final String WAVES = "amdgpu-waves-per-eu";

  private final Target target;
  private final int maxVgprs;
  private final Map<Function, RegisterBudget> budgets = new HashMap<>();

  Budgets(Module module, CallGraph graph, Target target, int maxVgprs) {
    this.target = target;
    this.maxVgprs = maxVgprs;
    for (Function kernel : module.definedFunctions()) {
      if (!kernel.isKernel()) continue;
      RegisterBudget budget = graph.makesCalls(kernel) ? own(kernel).withCalls() : own(kernel);
      budgets.put(kernel, budget);
      for (Function callee : graph.reached(kernel)) {
        budgets.merge(callee, budget, (a, b) -> a.vgprs() <= b.vgprs() ? a : b);
      }
    }
  }

  RegisterBudget of(Function function) {
    RegisterBudget budget = budgets.get(function);
    return budget != null ? budget : own(function).withCalls();
  }

  private RegisterBudget own(Function function) {
    String range = function.attributes().string(WAVES);
    int waves = range == null ? 1 : Integer.parseInt(range.split(",", -1)[0].trim());
    return RegisterBudget.of(target, function.maxWorkgroupSize(), waves, maxVgprs);
  }
}
