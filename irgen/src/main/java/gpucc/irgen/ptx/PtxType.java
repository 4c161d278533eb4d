package gpucc.irgen.ptx;

import static gpucc.ir.Type.I1;
import static gpucc.ir.Type.I16;
import static gpucc.ir.Type.I32;

import gpucc.ir.Type;
import org.jspecify.annotations.Nullable;

/** A type suffix such as {@code .s32} or {@code .f16x2}. */
record PtxType(Type type, boolean isSigned) {
  static final PtxType PREDICATE = new PtxType(I1, false);
  static final PtxType U32 = new PtxType(I32, false);
  static final PtxType F32 = new PtxType(Type.FLOAT, false);
  static final PtxType U64 = new PtxType(Type.I64, false);

  static @Nullable PtxType parse(String suffix) {
    return switch (suffix) {
      case "pred" -> PREDICATE;
      case "b8",
          "u8",
          "s8",
          "b16",
          "u16",
          "s16",
          "b32",
          "u32",
          "s32",
          "b64",
          "u64",
          "s64",
          "b128" ->
          new PtxType(Type.integer(Integer.parseInt(suffix.substring(1))), suffix.charAt(0) == 's');
      case "u16x2", "s16x2" -> new PtxType(Type.vector(I16, 2), suffix.charAt(0) == 's');
      case "f16" -> new PtxType(Type.HALF, false);
      case "f16x2" -> new PtxType(Type.vector(Type.HALF, 2), false);
      case "bf16" -> new PtxType(Type.BFLOAT, false);
      case "bf16x2" -> new PtxType(Type.vector(Type.BFLOAT, 2), false);
      case "f32" -> new PtxType(Type.FLOAT, false);
      case "f64" -> new PtxType(Type.DOUBLE, false);
      default -> null;
    };
  }

  boolean isFloat() {
    return type.scalar().isFloat();
  }

  int bits() {
    return type.bits();
  }

  PtxType doubled() {
    return new PtxType(Type.integer(2 * bits()), isSigned);
  }
}
