package gpucc.sema.model;

/** The fundamental types, with their sizes on x86-64 Linux. */
public enum Primitive implements Type {
  VOID("void", 0, 0, false),
  NULLPTR("std::nullptr_t", 8, 0, false),
  BOOL("bool", 1, 1, false),
  CHAR("char", 1, 2, true),
  SIGNED_CHAR("signed char", 1, 2, true),
  UNSIGNED_CHAR("unsigned char", 1, 2, false),
  CHAR8("char8_t", 1, 2, false),
  SHORT("short", 2, 3, true),
  UNSIGNED_SHORT("unsigned short", 2, 3, false),
  CHAR16("char16_t", 2, 3, false),
  INT("int", 4, 4, true),
  UNSIGNED_INT("unsigned int", 4, 4, false),
  WCHAR("wchar_t", 4, 4, true),
  CHAR32("char32_t", 4, 4, false),
  LONG("long", 8, 5, true),
  UNSIGNED_LONG("unsigned long", 8, 5, false),
  LONG_LONG("long long", 8, 6, true),
  UNSIGNED_LONG_LONG("unsigned long long", 8, 6, false),
  INT128("__int128", 16, 7, true),
  UNSIGNED_INT128("unsigned __int128", 16, 7, false),
  BFLOAT16("__bf16", 2, -1, true),
  HALF("_Float16", 2, -2, true),
  FLOAT("float", 4, -3, true),
  DOUBLE("double", 8, -4, true),
  /** Has the host's size in layouts; the device computes with it as with double. */
  LONG_DOUBLE("long double", 16, -5, true);

  public static final Primitive SIZE = UNSIGNED_LONG;
  public static final Primitive PTRDIFF = LONG;

  private final String spelling;
  private final int bytes;
  private final int rank;
  private final boolean signed;

  Primitive(String spelling, int bytes, int rank, boolean signed) {
    this.spelling = spelling;
    this.bytes = bytes;
    this.rank = rank;
    this.signed = signed;
  }

  /** An arithmetic type itself, or the underlying type of an enumeration. */
  public static Primitive underlying(Type type) {
    return type.unqualified() instanceof EnumType enumeration
        ? enumeration.underlying
        : (Primitive) type.unqualified();
  }

  /** The size, which is also the alignment. */
  public int bytes() {
    return bytes;
  }

  /** The conversion rank: positive for integers, negative for floating types, else zero. */
  public int rank() {
    return rank;
  }

  @Override
  public boolean isSigned() {
    return signed;
  }

  /** Wraps {@code value} into this integer type's range, extended to 64 bits by its sign. */
  public long wrap(long value) {
    if (this == BOOL) return value == 0 ? 0 : 1;
    if (bytes >= 8) return value;
    int unused = 64 - 8 * bytes;
    return signed ? value << unused >> unused : value << unused >>> unused;
  }

  @Override
  public String toString() {
    return spelling;
  }
}
