package gpucc.ir.opt;

import gpucc.ir.Block;
import gpucc.ir.Constant;
import gpucc.ir.Function;
import gpucc.ir.Global;
import gpucc.ir.GlobalVariable;
import gpucc.ir.Instruction;
import gpucc.ir.Module;
import gpucc.ir.Value;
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
    if (global instanceof Function function) {
      for (Block block : function.blocks()) {
        for (Instruction i = block.first(); i != null; i = i.next()) {
          for (int n = 0; n < i.operandCount(); n++) mark(i.operand(n));
        }
      }
    } else if (global instanceof GlobalVariable variable && variable.initializer() != null) {
      mark(variable.initializer());
    }
  }

  private void mark(Value value) {
    if (value instanceof Global global) {
      if (live.add(global)) work.add(global);
    } else if (value instanceof Constant.Address address && address.base() != null) {
      mark(address.base());
    } else if (value instanceof Constant.Aggregate aggregate) {
      for (Constant member : aggregate.members()) mark(member);
    }
  }
}
