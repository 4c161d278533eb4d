package gpucc.irgen;

import static gpucc.ir.Type.I32;
import static gpucc.ir.Type.PTR;

import gpucc.ir.Signature;
import gpucc.sema.abi.Layouts;
import gpucc.sema.abi.RecordLayout;
import gpucc.sema.model.ArrayType;
import gpucc.sema.model.ClassType;
import gpucc.sema.model.Field;
import gpucc.sema.model.FunctionType;
import gpucc.sema.model.Primitive;
import gpucc.sema.model.Type;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a call passes its values. A small, plain class travels as its scalar members, which stay in
 * registers; any other class is built by the caller and passed by address. The IR parameters are
 * the result's address if it has one, {@code this}, the arguments, and for a variadic function the
 * address and number of the 8-byte slots that hold the rest.
 */
final class CallShape {
  private static final int MAX_MEMBERS = 16;

  private CallShape() {}

  /** A scalar inside a class. */
  record Leaf(long offset, Type type) {}

  /** The scalars of a class that travels in registers; null for any other type. */
  static @Nullable List<Leaf> leaves(Type type) {
    if (!(type.unqualified() instanceof ClassType record)
        || !record.tryComplete()
        || !record.isTrivialForCalls) {
      return null;
    }
    List<Leaf> leaves = new ArrayList<>();
    return collect(record, 0, leaves) ? leaves : null;
  }

  static boolean isByAddress(Type type) {
    return type.isClass() && leaves(type) == null;
  }

  private static boolean collect(Type type, long offset, List<Leaf> leaves) {
    switch (type.unqualified()) {
      case ClassType record -> {
        RecordLayout layout = Layouts.of(record);
        if (layout.isDynamic()) return false;
        if (record.isUnion || hasBitField(record)) return collectWords(layout, offset, leaves);
        for (ClassType.Base base : record.bases) {
          if (!collect(base.type(), offset + layout.offsetOfBase(base.type()), leaves)) {
            return false;
          }
        }
        for (Field field : record.fields) {
          if (!collect(field.type, offset + layout.offsetOf(field), leaves)) return false;
        }
      }
      case ArrayType array -> {
        if (array.length() > MAX_MEMBERS) return false;
        long stride = Layouts.sizeOf(array.element());
        for (int i = 0; i < array.length(); i++) {
          if (!collect(array.element(), offset + i * stride, leaves)) return false;
        }
      }
      default -> leaves.add(new Leaf(offset, type.unqualified()));
    }
    return leaves.size() <= MAX_MEMBERS;
  }

  private static boolean hasBitField(ClassType record) {
    for (Field field : record.fields) {
      if (field.isBitField()) {
        return true;
      }
    }
    return false;
  }

  private static boolean collectWords(RecordLayout layout, long offset, List<Leaf> leaves) {
    Primitive word =
        switch ((int) Long.lowestOneBit(layout.alignment() | layout.dataSize())) {
          case 1 -> Primitive.UNSIGNED_CHAR;
          case 2 -> Primitive.UNSIGNED_SHORT;
          case 4 -> Primitive.UNSIGNED_INT;
          default -> Primitive.UNSIGNED_LONG;
        };
    return collect(new ArrayType(word, layout.dataSize() / word.bytes()), offset, leaves);
  }

  static Signature signature(FunctionType type, boolean hasThis) {
    List<gpucc.ir.Type> parameters = new ArrayList<>();
    if (isByAddress(type.result())) parameters.add(PTR);
    if (hasThis) parameters.add(PTR);
    for (Type parameter : type.parameters()) {
      List<Leaf> leaves = leaves(parameter);
      if (leaves != null) parameters.addAll(irTypes(leaves));
      else parameters.add(parameter.isClass() ? PTR : IrTypes.value(parameter));
    }
    if (type.variadic()) parameters.addAll(List.of(PTR, I32));
    return new Signature(result(type.result()), parameters, false);
  }

  static gpucc.ir.Type result(Type type) {
    if (!type.isClass()) return IrTypes.value(type);
    List<Leaf> leaves = leaves(type);
    if (leaves == null || leaves.isEmpty()) return gpucc.ir.Type.VOID;
    List<gpucc.ir.Type> members = irTypes(leaves);
    return members.size() == 1
        ? members.getFirst()
        : new gpucc.ir.Type.Struct(null, members, false);
  }

  private static List<gpucc.ir.Type> irTypes(List<Leaf> leaves) {
    List<gpucc.ir.Type> types = new ArrayList<>();
    for (Leaf leaf : leaves) types.add(IrTypes.memory(leaf.type()));
    return types;
  }
}
