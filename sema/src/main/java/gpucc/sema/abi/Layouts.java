package gpucc.sema.abi;

import gpucc.sema.model.AddressSpace;
import gpucc.sema.model.ArrayType;
import gpucc.sema.model.ClassType;
import gpucc.sema.model.DependentType;
import gpucc.sema.model.EnumType;
import gpucc.sema.model.FunctionType;
import gpucc.sema.model.MemberPointerType;
import gpucc.sema.model.PointerType;
import gpucc.sema.model.Primitive;
import gpucc.sema.model.QualifiedType;
import gpucc.sema.model.ReferenceType;
import gpucc.sema.model.Type;
import gpucc.sema.model.Variable;
import gpucc.sema.model.VectorType;
import java.util.List;

/** The size and alignment of complete types, in bytes. */
public final class Layouts {
  private static final int POINTER_BYTES = 8;

  private Layouts() {}

  public static RecordLayout of(ClassType type) {
    if (type.layout instanceof RecordLayout known) return known;
    boolean isComplete = type.isComplete || type.tryComplete();
    RecordLayout layout = new RecordLayoutBuilder(type).build();
    if (isComplete) type.layout = layout;
    return layout;
  }

  /** A reference counts as the pointer that stores it, and void and functions as one byte. */
  public static long sizeOf(Type type) {
    return switch (type.unqualified()) {
      case Primitive primitive -> Math.max(1, primitive.bytes());
      case PointerType pointer -> isNarrow(pointer) ? 4 : POINTER_BYTES;
      case ReferenceType _ -> POINTER_BYTES;
      case ClassType record -> of(record).size();
      case EnumType enumeration -> enumeration.underlying.bytes();
      case ArrayType array -> Math.max(0, array.length()) * sizeOf(array.element());
      case VectorType vector ->
          (long) vector.element().bytes() * Integer.highestOneBit(2 * vector.length() - 1);
      case MemberPointerType pointer ->
          pointer.member() instanceof FunctionType ? 2 * POINTER_BYTES : POINTER_BYTES;
      case FunctionType _ -> 1;
      case DependentType _, QualifiedType _ ->
          throw new IllegalArgumentException("size of " + type);
    };
  }

  public static int alignOf(Type type) {
    return switch (type.unqualified()) {
      case ClassType record -> of(record).alignment();
      case ArrayType array -> alignOf(array.element());
      case MemberPointerType _ -> POINTER_BYTES;
      default -> (int) sizeOf(type);
    };
  }

  public static int alignOf(Variable variable) {
    return Math.max(variable.alignment, alignOf(variable.type));
  }

  /** The bytes of an object that no other object can share: its size less reusable padding. */
  public static long dataSizeOf(Type type) {
    return type.unqualified() instanceof ClassType record ? of(record).dataSize() : sizeOf(type);
  }

  /** Where the last class of a path of direct, non-virtual bases lies in the first. */
  public static long offsetAlong(List<ClassType> path) {
    long offset = 0;
    for (int i = 1; i < path.size(); i++) offset += of(path.get(i - 1)).offsetOfBase(path.get(i));
    return offset;
  }

  /** Whether a zero-initialised object has other bytes than 0: a null member offset is -1. */
  public static boolean hasNonZeroNull(Type type) {
    Type element = type.innermostElement().unqualified();
    if (element instanceof ClassType record) return of(record).hasNonZeroNull();
    return element instanceof MemberPointerType pointer
        && !(pointer.member() instanceof FunctionType);
  }

  public static long alignUp(long value, long alignment) {
    return (value + alignment - 1) / alignment * alignment;
  }

  /** OpenCL's local and private pointers have 32 bits. */
  private static boolean isNarrow(PointerType pointer) {
    AddressSpace space = pointer.pointee().addressSpace();
    return space == AddressSpace.LOCAL || space == AddressSpace.PRIVATE;
  }
}
