package gpucc.sema.constant;

import gpucc.sema.abi.Layouts;
import gpucc.sema.model.ArrayType;
import gpucc.sema.model.ClassType;
import gpucc.sema.model.EnumType;
import gpucc.sema.model.MemberPointerType;
import gpucc.sema.model.Primitive;
import gpucc.sema.model.Type;
import gpucc.sema.model.VectorType;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.Collections;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The memory of one complete object: bytes, and the pointers among them. It starts as zeros and
 * stores only up to the last byte written, so a large, mostly zero array is cheap.
 */
public final class Allocation {
  private static final int MAX_STORED_BYTES = 1 << 28;

  private final Object origin;
  private final Type type;
  private final long size;
  private byte[] bytes = new byte[0];
  private @Nullable TreeMap<Long, Constant> pointers;

  /** Whether the address means the same in every run of the program. */
  boolean isStatic;

  boolean isAlive = true;
  boolean isWritable = true;

  Allocation(Object origin, Type type) {
    this.origin = origin;
    this.type = type;
    boolean isIncomplete =
        type.innermostElement().unqualified() instanceof ClassType record && !record.tryComplete();
    this.size = isIncomplete ? 0 : Layouts.sizeOf(type);
  }

  /**
   * What this is the memory of: a {@link Variable}, a {@link Function}, a {@link VirtualTable} or
   * an {@link Typed}, such as a string literal or a temporary.
   */
  public Object origin() {
    return origin;
  }

  public Type type() {
    return type;
  }

  public long size() {
    return size;
  }

  /** An offset past which all bytes are zero, apart from pointers. */
  public long extent() {
    return Math.min(size, bytes.length);
  }

  /** Reads a little-endian number of up to 8 bytes. A pointer reads as zero. */
  public long bits(long offset, int count) {
    long value = 0;
    for (long at = Math.min(offset + count, bytes.length) - 1; at >= offset; at--) {
      value = value << 8 | (bytes[(int) at] & 0xff);
    }
    return value;
  }

  /** The {@link Constant.Address} or {@link Constant.Member} stored at this offset, or null. */
  public @Nullable Constant pointerAt(long offset) {
    return pointers == null ? null : pointers.get(offset);
  }

  /** The stored pointers that start in a range, by offset. */
  public NavigableMap<Long, Constant> pointersIn(long offset, long length) {
    return pointers == null
        ? Collections.emptyNavigableMap()
        : pointers.subMap(offset, true, offset + length, false);
  }

  public boolean isZero(long offset, long length) {
    for (long at = offset; at < Math.min(offset + length, bytes.length); at++) {
      if (bytes[(int) at] != 0) return false;
    }
    return pointersIn(offset, length).isEmpty();
  }

  /** Reads a scalar, or copies an object out. */
  public Constant read(long offset, Type valueType) {
    Type plain = valueType.unqualified();
    if (plain instanceof ClassType || plain instanceof ArrayType || plain instanceof VectorType) {
      Allocation copy = new Allocation(origin, plain);
      copy.copy(0, this, offset, copy.size);
      return new Constant.Bytes(copy);
    }
    Constant pointer = pointerAt(offset);
    if (plain instanceof MemberPointerType) return pointer != null ? pointer : Constant.Member.NULL;
    int count = (int) Math.min(8, Layouts.sizeOf(plain));
    long bits = bits(offset, count);
    if (!plain.isArithmetic() && !(plain instanceof EnumType)) {
      return pointer != null ? pointer : new Constant.Address(null, bits);
    }
    if (pointer != null) throw new NotConstantException("a pointer is read as a number");
    Primitive number = Primitive.underlying(plain);
    if (number == Primitive.LONG_DOUBLE) {
      // The device reads only the first half, so the second can hold the excess.
      return new Constant.Real(
          Double.longBitsToDouble(bits), Double.longBitsToDouble(bits(offset + 8, 8)));
    }
    if (number.isFloating()) return new Constant.Real(FloatFormats.fromBits(number, bits));
    if (number.bytes() <= 8) return new Constant.Int(number.wrap(bits));
    BigInteger high = BigInteger.valueOf(bits(offset + 8, 8)).shiftLeft(64);
    return Arithmetic.wrap(number, high.add(Arithmetic.unsigned(bits)));
  }

  /** Stores a value. Of a class it copies only the data: the rest may be another object's. */
  void write(long offset, Type valueType, Constant value) {
    long length = Layouts.dataSizeOf(valueType);
    if (pointers != null) pointersIn(offset, length).clear();
    switch (value) {
      case Constant.Int(long bits) -> setBits(offset, (int) length, bits);
      case Constant.Real(double real, double excess) -> {
        setBits(
            offset,
            (int) Math.min(8, length),
            FloatFormats.toBits(Primitive.underlying(valueType), real));
        if (length > 8) setBits(offset + 8, 8, Double.doubleToRawLongBits(excess));
      }
      case Constant.Wide(BigInteger wide) -> {
        setBits(offset, 8, wide.longValue());
        setBits(offset + 8, 8, wide.shiftRight(64).longValue());
      }
      case Constant.Address address when address.target() == null ->
          setBits(offset, (int) length, address.offset());
      case Constant.Member member when member.member() == null -> {
        clear(offset, length);
        if (Layouts.hasNonZeroNull(valueType)) setBits(offset, 8, -1);
      }
      case Constant.Address _, Constant.Member _ -> {
        clear(offset, length);
        setPointer(offset, value);
      }
      case Constant.Bytes(Allocation contents) -> copy(offset, contents, 0, length);
    }
  }

  void setBits(long offset, int count, long value) {
    if (value == 0 && offset >= bytes.length) return;
    reserve(offset + count);
    for (int i = 0; i < count; i++) bytes[(int) offset + i] = (byte) (value >> (8 * i));
  }

  void setPointer(long offset, Constant pointer) {
    if (pointers == null) pointers = new TreeMap<>();
    pointers.put(offset, pointer);
  }

  void clear(long offset, long length) {
    if (offset < bytes.length) {
      Arrays.fill(bytes, (int) offset, (int) Math.min(bytes.length, offset + length), (byte) 0);
    }
    if (pointers != null) pointersIn(offset, length).clear();
  }

  private void copy(long offset, Allocation source, long from, long length) {
    clear(offset, length);
    long stored = Math.min(length, source.bytes.length - from);
    if (stored > 0) {
      reserve(offset + stored);
      System.arraycopy(source.bytes, (int) from, bytes, (int) offset, (int) stored);
    }
    for (Map.Entry<Long, Constant> pointer : source.pointersIn(from, length).entrySet()) {
      setPointer(offset + pointer.getKey() - from, pointer.getValue());
    }
  }

  private void reserve(long end) {
    if (end <= bytes.length) return;
    if (end > MAX_STORED_BYTES) {
      throw new NotConstantException("a constant is limited to 256 MiB", true);
    }
    bytes =
        Arrays.copyOf(bytes, (int) Math.max(end, Math.min(size, Math.max(16, 2L * bytes.length))));
  }
}
