package gpucc.driver.device;

import gpucc.ir.AddressSpace;
import gpucc.ir.Builder;
import gpucc.ir.Constant;
import gpucc.ir.Function;
import gpucc.ir.GlobalVariable;
import gpucc.ir.Linkage;
import gpucc.ir.Module;
import gpucc.ir.Op;
import gpucc.ir.Predicate;
import gpucc.ir.Type;
import gpucc.ir.Value;
import java.util.ArrayList;
import java.util.List;

/**
 * Defines the function behind {@code __isConstant}, once all of a program's variables are known.
 */
final class ConstantRanges {
  private ConstantRanges() {}

  static void define(Module module) {
    List<GlobalVariable> constants = new ArrayList<>();
    for (GlobalVariable variable : module.variables()) {
      if (variable.metadata().remove(GlobalVariable.DECLARED_CONSTANT) != null) {
        constants.add(variable);
      }
    }
    Function test = module.function("__gpucc_in_constant_variable");
    if (test == null || !test.isDeclaration()) return;
    test.setLinkage(Linkage.INTERNAL);
    Builder builder = Builder.atEnd(test.addBlock("entry"));
    Value address = builder.cast(Op.PTRTOINT, test.argument(0), Type.I64);
    Value isInside = Constant.bool(false);
    for (GlobalVariable variable : constants) {
      Value start =
          builder.cast(
              Op.PTRTOINT, builder.addressSpaceCast(variable, AddressSpace.FLAT), Type.I64);
      isInside =
          builder.or(
              isInside,
              builder.compare(
                  Predicate.ULT, builder.sub(address, start), variable.valueType().size()));
    }
    builder.ret(isInside);
  }
}
