package gpucc.sema.model;

import org.jspecify.annotations.Nullable;

/**
 * A canonical type: no typedefs, compared with {@code equals}. Qualifiers are a {@link
 * QualifiedType} wrapper, so switch on {@link #unqualified()}. The predicates see through it.
 */
public sealed interface Type
    permits Primitive,
        QualifiedType,
        PointerType,
        ReferenceType,
        ArrayType,
        FunctionType,
        MemberPointerType,
        VectorType,
        ClassType,
        EnumType,
        DependentType {

  default Type unqualified() {
    return this instanceof QualifiedType qualified ? qualified.type() : this;
  }

  /** The {@link Qualifier} bits; those of an array are its elements'. */
  default int qualifiers() {
    return this instanceof ArrayType array ? array.element().qualifiers() : 0;
  }

  /** Adds qualifiers. Arrays pass them to their elements; references and functions ignore them. */
  default Type qualified(int added) {
    if (added == 0 || this instanceof ReferenceType || this instanceof FunctionType) return this;
    if (this instanceof ArrayType array) {
      return new ArrayType(array.element().qualified(added), array.length());
    }
    return new QualifiedType(unqualified(), qualifiers() | added);
  }

  /** Like {@link #unqualified()}, but also removes the qualifiers of an array's elements. */
  default Type withoutQualifiers() {
    return this instanceof ArrayType array
        ? new ArrayType(array.element().withoutQualifiers(), array.length())
        : unqualified();
  }

  default boolean isConst() {
    return (qualifiers() & Qualifier.CONST) != 0;
  }

  default boolean isVolatile() {
    return (qualifiers() & Qualifier.VOLATILE) != 0;
  }

  default boolean isRestrict() {
    return (qualifiers() & Qualifier.RESTRICT) != 0;
  }

  default AddressSpace addressSpace() {
    return AddressSpace.of(qualifiers());
  }

  default boolean is(Primitive primitive) {
    return unqualified() == primitive;
  }

  default boolean isVoid() {
    return is(Primitive.VOID);
  }

  /** True for bool, the character types and the integer types, but not for enumerations. */
  default boolean isInteger() {
    return unqualified() instanceof Primitive primitive && primitive.rank() > 0;
  }

  default boolean isIntegerOrEnum() {
    return isInteger() || unqualified() instanceof EnumType;
  }

  default boolean isFloating() {
    return unqualified() instanceof Primitive primitive && primitive.rank() < 0;
  }

  default boolean isArithmetic() {
    return unqualified() instanceof Primitive primitive && primitive.rank() != 0;
  }

  /** Whether this integer, enumeration or vector of integers is signed. */
  default boolean isSigned() {
    Type type = unqualified();
    if (type instanceof EnumType enumeration) return enumeration.underlying.isSigned();
    if (type instanceof VectorType vector) return vector.element().isSigned();
    return type instanceof Primitive primitive && primitive.isSigned();
  }

  default boolean isPointer() {
    return unqualified() instanceof PointerType;
  }

  default boolean isReference() {
    return this instanceof ReferenceType;
  }

  default boolean isClass() {
    return unqualified() instanceof ClassType;
  }

  /** Whether values of this type live only in memory. */
  default boolean isClassOrArray() {
    return isClass() || this instanceof ArrayType;
  }

  default boolean isScalar() {
    Type type = unqualified();
    return isArithmetic()
        || type == Primitive.NULLPTR
        || type instanceof PointerType
        || type instanceof EnumType
        || type instanceof MemberPointerType;
  }

  default Type nonReference() {
    return this instanceof ReferenceType reference ? reference.referent() : this;
  }

  /** What this pointer type points to. */
  default Type pointee() {
    return ((PointerType) unqualified()).pointee();
  }

  /** This type without all of its array dimensions. */
  default Type innermostElement() {
    return this instanceof ArrayType array ? array.element().innermostElement() : this;
  }

  /** The destructor to run for an object of this type, or for each element; null if trivial. */
  default @Nullable Function destructor() {
    return innermostElement().unqualified() instanceof ClassType type ? type.destructor() : null;
  }

  /** Whether a part of an object of this type may change even if the object is const. */
  default boolean hasMutableField() {
    if (!(innermostElement().unqualified() instanceof ClassType record)) return false;
    for (ClassType.Base base : record.bases) {
      if (base.type().hasMutableField()) return true;
    }
    for (Field field : record.fields) {
      if (field.isMutable || field.type.hasMutableField()) return true;
    }
    return false;
  }
}
