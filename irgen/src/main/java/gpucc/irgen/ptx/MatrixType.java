package gpucc.irgen.ptx;

import gpucc.ir.Type;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The type of a matrix's elements, by its PTX name. */
enum MatrixType {
  F16(16),
  BF16(16),
  TF32(32),
  F32(32),
  F64(64),
  E4M3(8),
  E5M2(8),
  S8(8),
  U8(8),
  S4(4),
  U4(4),
  B1(1),
  S32(32);

  final int bits;

  MatrixType(int bits) {
    this.bits = bits;
  }

  static @Nullable MatrixType parse(String suffix) {
    for (MatrixType type : values()) {
      if (type.name().toLowerCase(Locale.ROOT).equals(suffix)) return type;
    }
    return null;
  }

  boolean isInteger() {
    return compareTo(S8) >= 0;
  }

  boolean isUnsigned() {
    return this == U8 || this == U4;
  }

  /** What a register of a fragment is read as. */
  Type register() {
    return this == F64 ? Type.I64 : Type.I32;
  }

  int perRegister() {
    return register().bits() / bits;
  }

  /** Whether a matrix of this type can be multiplied by one of another. */
  boolean multiplies(MatrixType other) {
    boolean mixes = bits == other.bits && bits <= 8 && isInteger() == other.isInteger();
    return mixes || (this == other && this != F32 && this != S32);
  }

  /** Whether products of this type can be added to sums of another. */
  boolean addsTo(MatrixType sum) {
    return switch (this) {
      case F16, E4M3, E5M2 -> sum == F16 || sum == F32;
      case BF16, TF32 -> sum == F32;
      case F64 -> sum == F64;
      case S8, U8, S4, U4, B1 -> sum == S32;
      case F32, S32 -> false;
    };
  }
}
