package gpucc.backend;

import gpucc.ir.AddressSpace;
import gpucc.ir.Block;
import gpucc.ir.CompileException;
import gpucc.ir.Constant;
import gpucc.ir.Function;
import gpucc.ir.Global;
import gpucc.ir.GlobalVariable;
import gpucc.ir.Instruction;
import gpucc.ir.Location;
import gpucc.ir.Module;
import gpucc.ir.Value;

/** Reports the first use of a symbol that the module does not define, since no linker follows. */
final class UndefinedSymbols {
  private UndefinedSymbols() {}

  static void check(Module module) {
    for (Function function : module.definedFunctions()) {
      for (Block block : function.blocks()) {
        for (Instruction instruction : block) {
          for (int i = 0; i < instruction.operandCount(); i++) {
            check(instruction.operand(i), instruction.location().orElse(function.location()));
          }
        }
      }
    }
    for (GlobalVariable variable : module.variables()) {
      Constant initial = variable.initializer();
      if (initial != null) check(initial, variable.location());
    }
  }

  private static void check(Value value, Location use) {
    if (value instanceof Global global) {
      if (!global.isDeclaration() || global.type().addressSpace() == AddressSpace.LOCAL) return;
      String kind = global instanceof Function ? "function" : "variable";
      throw new CompileException(use, "undefined device " + kind + " '" + global.name() + "'");
    } else if (value instanceof Constant.Address address) {
      Global base = address.base();
      if (base != null) check(base, use);
    } else if (value instanceof Constant.Aggregate aggregate) {
      for (Constant member : aggregate.members()) check(member, use);
    }
  }
}
