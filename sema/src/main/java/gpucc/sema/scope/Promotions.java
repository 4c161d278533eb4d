package gpucc.sema.scope;

import gpucc.sema.model.EnumType;
import gpucc.sema.model.Field;
import gpucc.sema.model.Primitive;
import gpucc.sema.model.Type;
import gpucc.sema.tree.Typed;

/** Integral promotions and the usual arithmetic conversions. */
public final class Promotions {
  private Promotions() {}

  /** Whether built-in arithmetic takes this type: a number or an unscoped enumeration. */
  public static boolean isNumber(Type type) {
    return type.isArithmetic() || isUnscopedEnum(type);
  }

  public static boolean isUnscopedEnum(Type type) {
    return type.unqualified() instanceof EnumType enumeration && !enumeration.isScoped;
  }

  public static boolean isIntegral(Type type) {
    return isNumber(type) && !type.isFloating();
  }

  public static Primitive promote(Type type) {
    if (type.unqualified() instanceof EnumType enumeration) return enumeration.promoted;
    Primitive primitive = (Primitive) type.unqualified();
    if (primitive == Primitive.CHAR32) return Primitive.UNSIGNED_INT;
    return primitive == Primitive.WCHAR || (primitive.rank() > 0 && primitive.bytes() < 4)
        ? Primitive.INT
        : primitive;
  }

  /** Like {@link #promote(Type)}, but a narrow bit-field becomes an int whatever its type. */
  public static Primitive promote(Typed value) {
    Field field = value.type().isInteger() ? Trees.bitField(value) : null;
    if (field == null || field.bitWidth > 32) return promote(value.type());
    return field.bitWidth < 32 || value.type().isSigned() ? Primitive.INT : Primitive.UNSIGNED_INT;
  }

  /** The common type of two promoted types. */
  public static Primitive common(Primitive left, Primitive right) {
    if (left.rank() < 0 || right.rank() < 0) return left.rank() < right.rank() ? left : right;
    if (left.isSigned() == right.isSigned()) return left.rank() >= right.rank() ? left : right;
    Primitive signed = left.isSigned() ? left : right;
    Primitive unsigned = left.isSigned() ? right : left;
    if (unsigned.rank() >= signed.rank()) return unsigned;
    return signed.bytes() > unsigned.bytes() ? signed : Primitive.UNSIGNED_LONG_LONG;
  }
}
