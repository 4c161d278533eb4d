package gpucc.irgen;

import gpucc.ir.Builder;
import gpucc.ir.Flags;
import gpucc.ir.MemoryAccess;
import gpucc.ir.Value;
import gpucc.sema.abi.Layouts;
import gpucc.sema.model.ClassType;
import gpucc.sema.model.Field;
import gpucc.sema.model.Qualifier;
import gpucc.sema.model.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a glvalue denotes. The pointer keeps the address space that the object is known to be in,
 * and becomes flat only when it is used as a value.
 *
 * @param bitField if set, the place is this bit-field of the class at {@code pointer}
 * @param lanes if not empty, the place is these elements of the vector at {@code pointer}
 */
record Place(
    Value pointer, Type type, int alignment, @Nullable Field bitField, List<Integer> lanes) {
  Place(Value pointer, Type type, int alignment) {
    this(pointer, type, alignment, null, List.of());
  }

  /** What a pointer or reference of unknown origin leads to. */
  static Place at(Value pointer, Type type) {
    return new Place(pointer, type, alignmentOfPointee(type));
  }

  static int alignmentOfPointee(Type type) {
    if (!(type.innermostElement().unqualified() instanceof ClassType record)) {
      return Layouts.alignOf(type);
    }
    return record.isComplete ? Layouts.of(record).nonVirtualAlignment() : 1;
  }

  Place as(Type newType) {
    return new Place(pointer, newType, alignment, bitField, lanes);
  }

  Place alignedToAtMost(int limit) {
    return alignment <= limit ? this : new Place(pointer, type, limit, bitField, lanes);
  }

  /** A part of this object. */
  Place part(Builder builder, long offset, Type partType) {
    return new Place(
        builder.offset(pointer, offset), partType, MemoryAccess.alignmentAt(alignment, offset));
  }

  /** A field of this class; for a reference, the pointer that stores it. */
  Place field(Builder builder, Field field) {
    Type fieldType = field.type.qualified(type.qualifiers() & Qualifier.VOLATILE);
    if (field.isBitField()) return new Place(pointer, fieldType, alignment, field, List.of());
    return part(builder, Layouts.of(field.owner).offsetOf(field), fieldType);
  }

  int accessFlags() {
    return type.isVolatile() ? Flags.VOLATILE : Flags.NONE;
  }
}
