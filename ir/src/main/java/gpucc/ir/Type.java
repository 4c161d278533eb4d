package gpucc.ir;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A value's type, with its layout in memory. Compare types with {@code equals}; {@code toString} is
 * LLVM's spelling. The records write their own {@code equals} and {@code hashCode} because the
 * generated ones cost tens of milliseconds to link on a cold JVM.
 */
// Int, Fp and Pointer are only ever created through this interface, so it is initialised first.
@SuppressWarnings("ClassInitializationDeadlock")
public sealed interface Type {
  Type VOID = new Unit();
  Int I1 = new Int(1);
  Int I8 = new Int(8);
  Int I16 = new Int(16);
  Int I32 = new Int(32);
  Int I64 = new Int(64);
  Int I128 = new Int(128);
  Fp HALF = new Fp("half", 16, 10);
  Fp BFLOAT = new Fp("bfloat", 16, 7);
  Fp FLOAT = new Fp("float", 32, 23);
  Fp DOUBLE = new Fp("double", 64, 52);
  Pointer PTR = new Pointer(AddressSpace.FLAT);
  Pointer GLOBAL_PTR = new Pointer(AddressSpace.GLOBAL);
  Pointer LOCAL_PTR = new Pointer(AddressSpace.LOCAL);
  Pointer CONSTANT_PTR = new Pointer(AddressSpace.CONSTANT);
  Pointer PRIVATE_PTR = new Pointer(AddressSpace.PRIVATE);

  static Int integer(int bits) {
    return switch (bits) {
      case 1 -> I1;
      case 8 -> I8;
      case 16 -> I16;
      case 32 -> I32;
      case 64 -> I64;
      default -> new Int(bits);
    };
  }

  static Pointer pointer(int addressSpace) {
    return switch (addressSpace) {
      case AddressSpace.FLAT -> PTR;
      case AddressSpace.GLOBAL -> GLOBAL_PTR;
      case AddressSpace.LOCAL -> LOCAL_PTR;
      case AddressSpace.CONSTANT -> CONSTANT_PTR;
      case AddressSpace.PRIVATE -> PRIVATE_PTR;
      default -> new Pointer(addressSpace);
    };
  }

  static Vector vector(Type element, int count) {
    return new Vector(element, count);
  }

  static Array array(Type element, long count) {
    return new Array(element, count);
  }

  /** An unnamed struct with natural padding. */
  static Struct struct(Type... fields) {
    return new Struct(null, List.of(fields), false);
  }

  /** The width of an integer, float, pointer or vector; for aggregates, eight times the size. */
  int bits();

  /** The bytes that a load or store touches: 12 for three floats. */
  default long storeSize() {
    return (bits() + 7L) / 8;
  }

  /** The distance between array elements: 16 for a vector of three floats. */
  default long size() {
    return alignUp(storeSize(), alignment());
  }

  default int alignment() {
    return Integer.highestOneBit(Math.max(1, (int) storeSize()) * 2 - 1);
  }

  default boolean isVoid() {
    return this instanceof Unit;
  }

  default boolean isInt() {
    return this instanceof Int;
  }

  default boolean isInt(int bits) {
    return this instanceof Int && bits() == bits;
  }

  default boolean isFloat() {
    return this instanceof Fp;
  }

  default boolean isPointer() {
    return this instanceof Pointer;
  }

  default boolean isVector() {
    return this instanceof Vector;
  }

  /** A struct or an array. */
  default boolean isAggregate() {
    return this instanceof Struct || this instanceof Array;
  }

  /** A vector's element type, and otherwise this type. */
  default Type scalar() {
    return this;
  }

  /** This type's shape, vector or not, with another scalar. */
  default Type withScalar(Type scalar) {
    return this instanceof Vector vector ? new Vector(scalar, vector.count()) : scalar;
  }

  /** The address space of a pointer. */
  default int addressSpace() {
    throw new IllegalStateException("not a pointer: " + this);
  }

  /** The number of lanes, elements or fields; 0 for a scalar. */
  default int memberCount() {
    return 0;
  }

  default Type member(int index) {
    throw new IllegalStateException("no members: " + this);
  }

  default long memberOffset(int index) {
    return index * member(index).size();
  }

  static long alignUp(long value, long alignment) {
    return (value + alignment - 1) & -alignment;
  }

  /** The type of instructions without a result. */
  final class Unit implements Type {
    private Unit() {}

    @Override
    public int bits() {
      return 0;
    }

    @Override
    public String toString() {
      return "void";
    }
  }

  /** An integer of any width, neither signed nor unsigned. */
  record Int(int bits) implements Type {
    @Override
    public int alignment() {
      return Math.min(8, Type.super.alignment());
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Int that && bits == that.bits;
    }

    @Override
    public int hashCode() {
      return bits;
    }

    @Override
    public String toString() {
      return "i" + bits;
    }
  }

  /** A binary floating-point format; use the four constants. */
  record Fp(String name, int bits, int fractionBits) implements Type {
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Fp that && fractionBits == that.fractionBits;
    }

    @Override
    public int hashCode() {
      return 1000 + fractionBits;
    }

    @Override
    public String toString() {
      return name;
    }
  }

  /** An opaque pointer. */
  record Pointer(int addressSpace) implements Type {
    @Override
    public int bits() {
      return AddressSpace.pointerBits(addressSpace);
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Pointer that && addressSpace == that.addressSpace;
    }

    @Override
    public int hashCode() {
      return 2000 + addressSpace;
    }

    @Override
    public String toString() {
      return addressSpace == 0 ? "ptr" : "ptr addrspace(" + addressSpace + ")";
    }
  }

  /** Lanes of integers, floats or pointers, held by one thread. */
  record Vector(Type element, int count) implements Type {
    @Override
    public int bits() {
      return element.bits() * count;
    }

    @Override
    public Type scalar() {
      return element;
    }

    @Override
    public int memberCount() {
      return count;
    }

    @Override
    public Type member(int index) {
      return element;
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Vector that && count == that.count && element.equals(that.element);
    }

    @Override
    public int hashCode() {
      return element.hashCode() * 37 + count;
    }

    @Override
    public String toString() {
      return "<" + count + " x " + element + ">";
    }
  }

  /** An array; a count of 0 stands for an unknown one. */
  record Array(Type element, long count) implements Type {
    @Override
    public int bits() {
      return (int) Math.min(Integer.MAX_VALUE, storeSize() * 8);
    }

    @Override
    public long storeSize() {
      return element.size() * count;
    }

    @Override
    public int alignment() {
      return element.alignment();
    }

    @Override
    public int memberCount() {
      return (int) Math.min(Integer.MAX_VALUE, count);
    }

    @Override
    public Type member(int index) {
      return element;
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Array that && count == that.count && element.equals(that.element);
    }

    @Override
    public int hashCode() {
      return element.hashCode() * 41 + (int) count;
    }

    @Override
    public String toString() {
      return "[" + count + " x " + element + "]";
    }
  }

  /** A struct. Its name is only a comment: structs with equal fields are the same type. */
  final class Struct implements Type {
    private final @Nullable String name;
    private final List<Type> fields;
    private final boolean packed;
    private final long[] offsets;
    private final int alignment;

    public Struct(@Nullable String name, List<? extends Type> fields, boolean packed) {
      this.name = name;
      this.fields = List.copyOf(fields);
      this.packed = packed;
      offsets = new long[fields.size() + 1];
      long end = 0;
      int strictest = 1;
      for (int i = 0; i < fields.size(); i++) {
        Type field = fields.get(i);
        int fieldAlignment = packed ? 1 : field.alignment();
        offsets[i] = alignUp(end, fieldAlignment);
        end = offsets[i] + field.size();
        strictest = Math.max(strictest, fieldAlignment);
      }
      alignment = strictest;
      offsets[fields.size()] = alignUp(end, strictest);
    }

    public @Nullable String name() {
      return name;
    }

    public List<Type> fields() {
      return fields;
    }

    public boolean packed() {
      return packed;
    }

    @Override
    public int bits() {
      return (int) Math.min(Integer.MAX_VALUE, storeSize() * 8);
    }

    @Override
    public long storeSize() {
      return offsets[fields.size()];
    }

    @Override
    public int alignment() {
      return alignment;
    }

    @Override
    public int memberCount() {
      return fields.size();
    }

    @Override
    public Type member(int index) {
      return fields.get(index);
    }

    @Override
    public long memberOffset(int index) {
      return offsets[index];
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return this == other
          || (other instanceof Struct that && packed == that.packed && fields.equals(that.fields));
    }

    @Override
    public int hashCode() {
      return (int) storeSize() * 43 + fields.size();
    }

    @Override
    public String toString() {
      StringBuilder text = new StringBuilder(packed ? "<{" : "{");
      for (int i = 0; i < fields.size(); i++) {
        text.append(i == 0 ? " " : ", ").append(fields.get(i));
      }
      return text.append(fields.isEmpty() ? "" : " ").append(packed ? "}>" : "}").toString();
    }
  }

  /** A type that only the target understands, such as {@code target("amdgcn.named.barrier", 0)}. */
  record Opaque(String name, int parameter) implements Type {
    public static final String NAMED_BARRIER = "amdgcn.named.barrier";

    @Override
    public int bits() {
      return 128;
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Opaque that && name.equals(that.name) && parameter == that.parameter;
    }

    @Override
    public int hashCode() {
      return name.hashCode();
    }

    @Override
    public String toString() {
      return "target(\"" + name + "\", " + parameter + ")";
    }
  }
}
