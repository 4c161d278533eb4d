package gpucc.sema.analysis;

import gpucc.sema.Language;
import gpucc.sema.model.AddressSpace;
import gpucc.sema.model.Type;
import gpucc.sema.model.Variable;
import gpucc.sema.tree.CastKind;
import gpucc.sema.tree.Typed;
import org.jspecify.annotations.Nullable;

/**
 * Where OpenCL C differs from C++ beyond its vectors. Private and generic memory are both the
 * default address space, to which the named ones convert, in version 1.2 as in 2.0.
 */
final class OpenCl {
  private final Analyzer sema;

  OpenCl(Analyzer sema) {
    this.sema = sema;
  }

  /** Where a variable outside functions lives; {@code marked} is what CUDA's attributes say. */
  Variable.Memory memoryOf(Variable variable, Variable.Memory marked) {
    if (!sema.language.isOpenCl()
        || (variable.span.isBundled() && variable.type.addressSpace() == AddressSpace.DEFAULT))
      return marked;
    return switch (variable.type.addressSpace()) {
      case CONSTANT -> Variable.Memory.CONSTANT;
      case LOCAL ->
          throw Problem.ADDRESS_SPACE_HERE.at(variable.span, "__local", "outside a kernel");
      default -> {
        if (sema.language == Language.OPENCL_1_2 && !variable.type.isConst())
          throw Problem.NEEDS_CONSTANT_SPACE.at(variable.span);
        yield Variable.Memory.DEVICE;
      }
    };
  }

  Variable.Memory memoryOfLocal(Type type, Variable.Memory marked) {
    return switch (type.addressSpace()) {
      case LOCAL -> Variable.Memory.SHARED;
      case CONSTANT -> Variable.Memory.CONSTANT;
      case GLOBAL -> Variable.Memory.DEVICE;
      default -> marked;
    };
  }

  /** The conversions between pointers that C allows and C++ does not; or null. */
  @Nullable Typed convertAsInC(Typed value, Type to) {
    Type from = Trees.decayed(value.type());
    if (!sema.language.isOpenCl() || !from.isPointer() || !to.isPointer()) return null;
    AddressSpace space = to.pointee().addressSpace();
    return space == AddressSpace.DEFAULT || space == from.pointee().addressSpace()
        ? Trees.cast(CastKind.REINTERPRET, to.unqualified(), sema.expressions.rvalue(value))
        : null;
  }
}
