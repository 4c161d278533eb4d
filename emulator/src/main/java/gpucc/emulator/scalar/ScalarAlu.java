package gpucc.emulator.scalar;

import gpucc.emulator.wave.Wave;
import org.jspecify.annotations.Nullable;

/** The scalar unit's integer operations, by the instruction's name without {@code S_}. */
final class ScalarAlu {
  /** Sources of 32 bits arrive zero-extended, and bits above the result's width are dropped. */
  @FunctionalInterface
  interface Operation {
    long apply(Wave wave, long a, long b);
  }

  private ScalarAlu() {}

  /** Operations that leave SCC alone, or set it in a way of their own. */
  static @Nullable Operation arithmetic(String name) {
    return switch (name) {
      case "MOV_B32", "MOV_B64", "MOVK_I32" -> (_, a, _) -> a;
      case "CSELECT_B32", "CSELECT_B64" -> (w, a, b) -> w.scc ? a : b;
      case "ADD_U32" -> (w, a, b) -> carry(w, a + b);
      case "SUB_U32" -> (w, a, b) -> carry(w, a - b);
      case "ADDC_U32" -> (w, a, b) -> carry(w, a + b + (w.scc ? 1 : 0));
      case "SUBB_U32" -> (w, a, b) -> carry(w, a - b - (w.scc ? 1 : 0));
      case "ADD_I32", "ADDK_I32" -> (w, a, b) -> overflow(w, (long) (int) a + (int) b);
      case "SUB_I32" -> (w, a, b) -> overflow(w, (long) (int) a - (int) b);
      case "LSHL1_ADD_U32", "LSHL2_ADD_U32", "LSHL3_ADD_U32", "LSHL4_ADD_U32" -> {
        int shift = name.charAt("LSHL".length()) - '0';
        yield (w, a, b) -> carry(w, (a << shift) + b);
      }
      case "ADD_U64" -> (_, a, b) -> a + b;
      case "SUB_U64" -> (_, a, b) -> a - b;
      case "MUL_I32", "MULK_I32", "MUL_U64" -> (_, a, b) -> a * b;
      case "MIN_I32" -> (w, a, b) -> choose(w, (int) a < (int) b, a, b);
      case "MAX_I32" -> (w, a, b) -> choose(w, (int) a >= (int) b, a, b);
      case "MIN_U32" -> (w, a, b) -> choose(w, a < b, a, b);
      case "MAX_U32" -> (w, a, b) -> choose(w, a >= b, a, b);
      case "SEXT_I32_I8" -> (_, a, _) -> (byte) a;
      case "SEXT_I32_I16" -> (_, a, _) -> (short) a;
      case "BREV_B32" -> (_, a, _) -> Integer.reverse((int) a);
      case "BREV_B64" -> (_, a, _) -> Long.reverse(a);
      case "BFM_B64" -> (_, a, b) -> ((1L << a) - 1) << b;
      case "FF1_I32_B32", "FF1_I32_B64" -> (_, a, _) -> a == 0 ? -1 : Long.numberOfTrailingZeros(a);
      case "FLBIT_I32_B32" -> (_, a, _) -> leadingZeros(a << 32);
      case "FLBIT_I32_B64" -> (_, a, _) -> leadingZeros(a);
      case "FLBIT_I32" -> (_, a, _) -> leadingZeros((a ^ ((int) a >> 31)) << 32);
      case "FLBIT_I32_I64" -> (_, a, _) -> leadingZeros(a ^ (a >> 63));
      case "BITSET0_B32" -> (_, a, b) -> b & ~(1L << (a & 31));
      case "BITSET1_B32" -> (_, a, b) -> b | (1L << (a & 31));
      case "BITSET0_B64" -> (_, a, b) -> b & ~(1L << a);
      case "BITSET1_B64" -> (_, a, b) -> b | (1L << a);
      case "PACK_LL_B32_B16" -> (_, a, b) -> (a & 0xffff) | (b << 16);
      case "PACK_LH_B32_B16" -> (_, a, b) -> (a & 0xffff) | (b & 0xffff0000L);
      case "PACK_HL_B32_B16" -> (_, a, b) -> (a >>> 16) | (b << 16);
      case "PACK_HH_B32_B16" -> (_, a, b) -> (a >>> 16) | (b & 0xffff0000L);
      default -> null;
    };
  }

  /** Operations after which SCC says whether the result is not zero. */
  static @Nullable Operation logic(String name) {
    return switch (name) {
      case "AND_B32", "AND_B64" -> (_, a, b) -> a & b;
      case "OR_B32", "OR_B64" -> (_, a, b) -> a | b;
      case "XOR_B32", "XOR_B64" -> (_, a, b) -> a ^ b;
      case "ANDN2_B32", "ANDN2_B64" -> (_, a, b) -> a & ~b;
      case "ORN2_B32", "ORN2_B64" -> (_, a, b) -> a | ~b;
      case "ANDN1_B32", "ANDN1_B64" -> (_, a, b) -> ~a & b;
      case "ORN1_B32", "ORN1_B64" -> (_, a, b) -> ~a | b;
      case "NAND_B32", "NAND_B64" -> (_, a, b) -> ~(a & b);
      case "NOR_B32", "NOR_B64" -> (_, a, b) -> ~(a | b);
      case "XNOR_B32", "XNOR_B64" -> (_, a, b) -> ~(a ^ b);
      case "NOT_B32", "NOT_B64" -> (_, a, _) -> ~a;
      case "LSHL_B32" -> (_, a, b) -> a << (b & 31);
      case "LSHR_B32" -> (_, a, b) -> a >>> (b & 31);
      case "ASHR_I32" -> (_, a, b) -> (int) a >> (int) b;
      case "LSHL_B64" -> (_, a, b) -> a << b;
      case "LSHR_B64" -> (_, a, b) -> a >>> b;
      case "ASHR_I64" -> (_, a, b) -> a >> b;
      case "BFE_U32" -> (_, a, b) -> field(a >>> (b & 31), b, false);
      case "BFE_I32" -> (_, a, b) -> field((int) a >> (int) b, b, true);
      case "BFE_U64" -> (_, a, b) -> field(a >>> b, b, false);
      case "BFE_I64" -> (_, a, b) -> field(a >> b, b, true);
      case "BCNT1_I32_B32", "BCNT1_I32_B64" -> (_, a, _) -> Long.bitCount(a);
      case "BCNT0_I32_B32" -> (_, a, _) -> 32 - Long.bitCount(a);
      case "BCNT0_I32_B64" -> (_, a, _) -> 64 - Long.bitCount(a);
      case "ABS_I32" -> (_, a, _) -> Math.abs((int) a);
      case "ABSDIFF_I32" -> (_, a, b) -> Math.abs((int) (a - b));
      // These have no result but SCC.
      case "BITCMP0_B32" -> (_, a, b) -> (~a >>> (b & 31)) & 1;
      case "BITCMP1_B32" -> (_, a, b) -> (a >>> (b & 31)) & 1;
      case "BITCMP0_B64" -> (_, a, b) -> (~a >>> b) & 1;
      case "BITCMP1_B64" -> (_, a, b) -> (a >>> b) & 1;
      default -> null;
    };
  }

  private static long carry(Wave wave, long result) {
    wave.scc = result >>> 32 != 0;
    return result;
  }

  private static long overflow(Wave wave, long result) {
    wave.scc = result != (int) result;
    return result;
  }

  private static long choose(Wave wave, boolean first, long a, long b) {
    wave.scc = first;
    return first ? a : b;
  }

  private static int leadingZeros(long value) {
    return value == 0 ? -1 : Long.numberOfLeadingZeros(value);
  }

  private static long field(long shifted, long control, boolean signed) {
    int unused = 64 - (int) Math.min(64, (control >> 16) & 0x7f);
    if (unused == 64) return 0;
    return signed ? shifted << unused >> unused : shifted << unused >>> unused;
  }
}
