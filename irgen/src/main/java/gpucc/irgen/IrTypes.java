package gpucc.irgen;

import static gpucc.ir.Type.I1;
import static gpucc.ir.Type.I64;
import static gpucc.ir.Type.I8;

import gpucc.ir.Constant;
import gpucc.ir.Type;
import gpucc.sema.abi.Layouts;
import gpucc.sema.model.AddressSpace;
import gpucc.sema.model.ArrayType;
import gpucc.sema.model.EnumType;
import gpucc.sema.model.FunctionType;
import gpucc.sema.model.MemberPointerType;
import gpucc.sema.model.PointerType;
import gpucc.sema.model.Primitive;
import gpucc.sema.model.ReferenceType;
import gpucc.sema.model.VectorType;

/** Maps the types of the language to those of the IR. */
final class IrTypes {
  /** The address of a function, and what to add to the object before calling it. */
  static final Type MEMBER_FUNCTION_POINTER = Type.vector(I64, 2);

  private IrTypes() {}

  /** The type in registers; for a class or an array, that in memory. */
  static Type value(gpucc.sema.model.Type type) {
    return switch (type.unqualified()) {
      case Primitive primitive -> primitive(primitive);
      case PointerType pointer -> pointerTo(pointer.pointee());
      case ReferenceType reference -> pointerTo(reference.referent());
      case EnumType enumeration -> primitive(enumeration.underlying);
      case VectorType vector -> Type.vector(memory(vector.element()), vector.length());
      case MemberPointerType pointer ->
          pointer.member() instanceof FunctionType ? MEMBER_FUNCTION_POINTER : I64;
      case ArrayType array -> Type.array(storage(array.element()), Math.max(0, array.length()));
      default -> Type.array(I8, Layouts.sizeOf(type));
    };
  }

  /** The type that a load or store moves. */
  static Type memory(gpucc.sema.model.Type type) {
    Type value = value(type);
    return value.isInt(1) ? I8 : value;
  }

  /** A type with the full size of an object. */
  static Type storage(gpucc.sema.model.Type type) {
    return type.is(Primitive.LONG_DOUBLE) ? Type.array(Type.DOUBLE, 2) : memory(type);
  }

  static Type pointerTo(gpucc.sema.model.Type pointee) {
    return pointerInto(pointee.addressSpace());
  }

  private static Type pointerInto(AddressSpace space) {
    return switch (space) {
      case DEFAULT, GENERIC -> Type.PTR;
      case GLOBAL -> Type.GLOBAL_PTR;
      case LOCAL -> Type.LOCAL_PTR;
      case CONSTANT -> Type.CONSTANT_PTR;
      case PRIVATE -> Type.PRIVATE_PTR;
    };
  }

  /** Local and private memory start at address 0, so their null pointer is all ones. */
  static Constant nullPointer(Type pointer) {
    return pointer.bits() == 32 ? Constant.address(pointer, null, -1) : Constant.zero(pointer);
  }

  private static Type primitive(Primitive primitive) {
    return switch (primitive) {
      case VOID -> Type.VOID;
      case NULLPTR -> Type.PTR;
      case BOOL -> I1;
      case BFLOAT16 -> Type.BFLOAT;
      case HALF -> Type.HALF;
      case FLOAT -> Type.FLOAT;
      case DOUBLE, LONG_DOUBLE -> Type.DOUBLE;
      default -> Type.integer(8 * primitive.bytes());
    };
  }
}
