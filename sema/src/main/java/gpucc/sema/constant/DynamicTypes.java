package gpucc.sema.constant;

import gpucc.sema.abi.Layouts;
import gpucc.sema.abi.Subobject;
import gpucc.sema.abi.VirtualTable;
import gpucc.sema.constant.Constant.Address;
import gpucc.sema.model.ClassType;
import gpucc.sema.model.Function;
import gpucc.sema.model.PointerType;
import gpucc.sema.model.Primitive;
import gpucc.sema.model.Type;

/** The virtual tables of objects in a constant evaluation. None of them has a virtual base. */
final class DynamicTypes {
  private static final Type POINTER = new PointerType(Primitive.VOID);

  private DynamicTypes() {}

  static void install(Address object, ClassType type) {
    if (!Layouts.of(type).isDynamic()) return;
    for (VirtualTable table : VirtualTable.allOf(Subobject.completeObject(type))) {
      Memory.write(
          object.plus(table.offset()), POINTER, Memory.permanent(new Allocation(table, POINTER)));
    }
  }

  static VirtualTable.Method method(Address object, Function declared) {
    return (VirtualTable.Method) tableOf(object).entries().get(VirtualTable.indexOf(declared));
  }

  static Address completeObject(Address part) {
    long distance = ((VirtualTable.Distance) tableOf(part).entries().getFirst()).bytes();
    if (distance > 0) throw new NotConstantException("the class has its own 'operator delete'");
    return part.plus(distance);
  }

  /** Makes the result of an overrider that of the function that was called. */
  static void convertResult(Address result, VirtualTable.Method method) {
    Type returned = method.overrider().type.result();
    Type expected = method.declared().type.result();
    if (returned.equals(expected)
        || !(Memory.read(result, POINTER) instanceof Address object)
        || object.isNull()) {
      return;
    }
    Subobject base = Subobject.completeObject(classOf(returned));
    if (base.type() != classOf(expected)) {
      Memory.write(result, POINTER, object.plus(base.base(classOf(expected), false).offset()));
    }
  }

  private static ClassType classOf(Type result) {
    return (ClassType)
        (result.isPointer() ? result.pointee() : result.nonReference()).unqualified();
  }

  private static VirtualTable tableOf(Address object) {
    if (Memory.read(object, POINTER) instanceof Address(Allocation target, _)
        && target != null
        && target.origin() instanceof VirtualTable table) {
      return table;
    }
    throw new NotConstantException("the object's dynamic type is not known");
  }
}
