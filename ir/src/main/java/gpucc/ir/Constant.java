package gpucc.ir;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A value that is known before the program runs. Constants are immutable and shared freely. */
public abstract sealed class Constant extends Value
    permits Constant.Int,
        Constant.WideInt,
        Constant.Fp,
        Constant.Zero,
        Constant.Undef,
        Constant.Aggregate,
        Constant.Bytes,
        Constant.Address,
        Global {
  private final Type type;

  Constant(Type type) {
    this.type = type;
  }

  @Override
  public final Type type() {
    return type;
  }

  /** An integer of any width, sign-extended from {@code value}; for a vector type, a splat. */
  public static Constant of(Type type, long value) {
    if (type instanceof Type.Vector vector) return splat(vector, of(vector.element(), value));
    if (!type.isInt()) throw new IllegalArgumentException("not an integer type: " + type);
    return type.bits() <= 64 ? new Int(type, value) : new WideInt(type, BigInteger.valueOf(value));
  }

  public static Constant of(Type type, BigInteger value) {
    return type.bits() <= 64 ? new Int(type, value.longValue()) : new WideInt(type, value);
  }

  public static Int bool(boolean value) {
    return new Int(Type.I1, value ? 1 : 0);
  }

  public static Int i32(long value) {
    return new Int(Type.I32, value);
  }

  public static Int i64(long value) {
    return new Int(Type.I64, value);
  }

  /** The nearest number of a floating-point type; for a vector type, a splat. */
  public static Constant fp(Type type, double value) {
    if (type instanceof Type.Vector vector) return splat(vector, fp(vector.element(), value));
    return new Fp(type, FloatBits.encode((Type.Fp) type, value));
  }

  /** A floating-point number from its encoding. */
  public static Fp fpBits(Type type, long bits) {
    return new Fp(type, bits);
  }

  /** All bits zero: 0, +0.0, {@code null} or {@code zeroinitializer}. */
  public static Constant zero(Type type) {
    if (type.isInt()) return of(type, 0);
    return type.isFloat() ? new Fp(type, 0) : new Zero(type);
  }

  public static Constant undef(Type type) {
    return new Undef(type);
  }

  /** A vector, array or struct. */
  public static Constant aggregate(Type type, List<? extends Constant> members) {
    if (members.size() != type.memberCount()) {
      throw new IllegalArgumentException(members.size() + " members for " + type);
    }
    return new Aggregate(type, List.copyOf(members));
  }

  public static Constant splat(Type.Vector type, Constant element) {
    return new Aggregate(type, Collections.nCopies(type.count(), element));
  }

  /** An array of i8; add the terminating zero yourself. */
  public static Bytes bytes(byte[] bytes) {
    return new Bytes(bytes.clone());
  }

  /** See {@link Address}. */
  public static Constant address(Type type, @Nullable Global base, long offset) {
    if (offset == 0 && base == null) return zero(type);
    if (offset == 0 && base != null && base.type().equals(type)) return base;
    return new Address(type, base, offset);
  }

  /** Whether all bits are zero. */
  public boolean isZero() {
    return false;
  }

  /** A lane, element or field of a vector, array or struct. */
  public Constant member(int index) {
    throw new IllegalStateException("no members: " + this);
  }

  /** An integer of at most 64 bits. */
  public static final class Int extends Constant {
    private final long value;

    private Int(Type type, long value) {
      super(type);
      int unused = 64 - type.bits();
      this.value = value << unused >> unused;
    }

    /** The value, sign-extended: {@code true} is -1. */
    public long value() {
      return value;
    }

    /** The value, zero-extended. */
    public long unsigned() {
      return value & (-1L >>> (64 - type().bits()));
    }

    @Override
    public boolean isConstant(long expected) {
      return (value ^ expected) << (64 - type().bits()) == 0;
    }

    @Override
    public boolean isZero() {
      return value == 0;
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Int that && value == that.value && type().equals(that.type());
    }

    @Override
    public int hashCode() {
      return Long.hashCode(value * 0x9E3779B97F4A7C15L) + type().bits();
    }

    @Override
    public String toString() {
      return type().bits() == 1 ? Boolean.toString(value != 0) : Long.toString(value);
    }
  }

  /** An integer of more than 64 bits. */
  public static final class WideInt extends Constant {
    private final BigInteger unsigned;

    private WideInt(Type type, BigInteger value) {
      super(type);
      unsigned = value.mod(BigInteger.ONE.shiftLeft(type.bits()));
    }

    public BigInteger unsigned() {
      return unsigned;
    }

    @Override
    public boolean isZero() {
      return unsigned.signum() == 0;
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof WideInt that
          && unsigned.equals(that.unsigned)
          && type().equals(that.type());
    }

    @Override
    public int hashCode() {
      return unsigned.hashCode();
    }

    @Override
    public String toString() {
      return unsigned.toString();
    }
  }

  /** A floating-point number, held as its encoding so that every NaN survives. */
  public static final class Fp extends Constant {
    private final long bits;

    private Fp(Type type, long bits) {
      super(type);
      this.bits = bits & (-1L >>> (64 - type.bits()));
    }

    /** The encoding, zero-extended. */
    public long bits() {
      return bits;
    }

    public double value() {
      return FloatBits.decode((Type.Fp) type(), bits);
    }

    @Override
    public boolean isZero() {
      return bits == 0;
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Fp that && bits == that.bits && type().equals(that.type());
    }

    @Override
    public int hashCode() {
      return Long.hashCode(bits * 0x9E3779B97F4A7C15L);
    }

    @Override
    public String toString() {
      return Double.toString(value());
    }
  }

  /** The pointer, vector or aggregate whose bits are all zero. */
  public static final class Zero extends Constant {
    private Zero(Type type) {
      super(type);
    }

    @Override
    public boolean isZero() {
      return true;
    }

    @Override
    public Constant member(int index) {
      return zero(type().member(index));
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Zero that && type().equals(that.type());
    }

    @Override
    public int hashCode() {
      return type().hashCode();
    }

    @Override
    public String toString() {
      return type().isPointer() ? "null" : "zeroinitializer";
    }
  }

  /** Any bits at all. LLVM's {@code poison} reads as this too. */
  public static final class Undef extends Constant {
    private Undef(Type type) {
      super(type);
    }

    @Override
    public Constant member(int index) {
      return undef(type().member(index));
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Undef that && type().equals(that.type());
    }

    @Override
    public int hashCode() {
      return ~type().hashCode();
    }

    @Override
    public String toString() {
      return "undef";
    }
  }

  /** A vector, array or struct, member by member. */
  public static final class Aggregate extends Constant {
    private final List<Constant> members;

    private Aggregate(Type type, List<Constant> members) {
      super(type);
      this.members = members;
    }

    public List<Constant> members() {
      return members;
    }

    @Override
    public Constant member(int index) {
      return members.get(index);
    }

    @Override
    public boolean isZero() {
      for (Constant member : members) {
        if (!member.isZero()) return false;
      }
      return true;
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Aggregate that
          && type().equals(that.type())
          && members.equals(that.members);
    }

    @Override
    public int hashCode() {
      return members.hashCode();
    }

    @Override
    public String toString() {
      return members.toString();
    }
  }

  /** An array of bytes. */
  public static final class Bytes extends Constant {
    private final byte[] bytes;

    private Bytes(byte[] bytes) {
      super(Type.array(Type.I8, bytes.length));
      this.bytes = bytes;
    }

    public byte[] toArray() {
      return bytes.clone();
    }

    @Override
    public Constant member(int index) {
      return new Int(Type.I8, bytes[index]);
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Bytes that && Arrays.equals(bytes, that.bytes);
    }

    @Override
    public int hashCode() {
      return Arrays.hashCode(bytes);
    }

    @Override
    public String toString() {
      return bytes.length + " bytes";
    }
  }

  /**
   * A global's address plus a byte offset, cast to a pointer of any address space or to an integer;
   * without a base, the pointer with the offset as its bits. It occurs only in initialisers: {@link
   * Builder#materialize} turns it into instructions.
   */
  public static final class Address extends Constant {
    private final @Nullable Global base;
    private final long offset;

    private Address(Type type, @Nullable Global base, long offset) {
      super(type);
      this.base = base;
      this.offset = offset;
    }

    public @Nullable Global base() {
      return base;
    }

    public long offset() {
      return offset;
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Address that
          && base == that.base
          && offset == that.offset
          && type().equals(that.type());
    }

    @Override
    public int hashCode() {
      return Objects.hashCode(base) * 31 + Long.hashCode(offset);
    }

    @Override
    public String toString() {
      return base + "+" + offset;
    }
  }
}
