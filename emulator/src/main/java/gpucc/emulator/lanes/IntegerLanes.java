package gpucc.emulator.lanes;

import static gpucc.emulator.lanes.Numbers.unsigned;

import org.jspecify.annotations.Nullable;

/**
 * Integer operations, by the instruction's name without its unit's prefix. A 16-bit operation reads
 * the low half of its sources, and only the low half of its result counts.
 */
final class IntegerLanes {
  private IntegerLanes() {}

  static @Nullable Lane32 arithmetic(String name) {
    return switch (name) {
      case "ADD_U32", "ADD_I32", "ADD_U16", "ADD_I16" -> (a, b, _) -> a + b;
      case "SUB_U32", "SUB_I32", "SUB_U16", "SUB_I16" -> (a, b, _) -> a - b;
      case "SUBREV_U32", "SUBREV_U16" -> (a, b, _) -> b - a;
      case "ADD3_U32" -> (a, b, c) -> a + b + c;
      case "XAD_U32" -> (a, b, c) -> (a ^ b) + c;
      case "LSHL_ADD_U32" -> (a, b, c) -> (a << b) + c;
      case "ADD_LSHL_U32" -> (a, b, c) -> (a + b) << c;
      case "MUL_LO_U32", "MUL_LO_U16" -> (a, b, _) -> a * b;
      case "MUL_HI_U32" -> (a, b, _) -> (int) ((unsigned(a) * unsigned(b)) >>> 32);
      case "MUL_HI_I32" -> (a, b, _) -> (int) (((long) a * b) >> 32);
      case "MUL_I32_I24" -> (a, b, _) -> i24(a) * i24(b);
      case "MUL_U32_U24" -> (a, b, _) -> u24(a) * u24(b);
      case "MUL_HI_I32_I24" -> (a, b, _) -> (int) (((long) i24(a) * i24(b)) >> 32);
      case "MUL_HI_U32_U24" -> (a, b, _) -> (int) (((long) u24(a) * u24(b)) >> 32);
      case "MAD_I32_I24" -> (a, b, c) -> i24(a) * i24(b) + c;
      case "MAD_U32_U24" -> (a, b, c) -> u24(a) * u24(b) + c;
      case "MAD_U32", "MAD_U16", "MAD_I16", "MAD_LEGACY_U16", "MAD_LEGACY_I16" ->
          (a, b, c) -> a * b + c;
      case "MAD_U32_U16" -> (a, b, c) -> u16(a) * u16(b) + c;
      case "MAD_I32_I16" -> (a, b, c) -> (short) a * (short) b + c;
      case "DOT4_I32_I8", "DOT4C_I32_I8" -> (a, b, c) -> dotBytes(a, true, b, true) + c;
      case "DOT4_U32_U8" -> (a, b, c) -> dotBytes(a, false, b, false) + c;
      case "DOT2_I32_I16", "DOT2C_I32_I16" ->
          (a, b, c) -> (short) a * (short) b + (a >> 16) * (b >> 16) + c;
      case "DOT2_U32_U16" -> (a, b, c) -> u16(a) * u16(b) + (a >>> 16) * (b >>> 16) + c;
      case "SAD_U32" -> (a, b, c) -> (int) Math.abs(unsigned(a) - unsigned(b)) + c;
      case "SAD_U16" -> (a, b, c) -> differences(a, b, 16, false) + c;
      case "SAD_U8" -> (a, b, c) -> differences(a, b, 8, false) + c;
      case "SAD_HI_U8" -> (a, b, c) -> (differences(a, b, 8, false) << 16) + c;
      case "MSAD_U8" -> (a, b, c) -> differences(a, b, 8, true) + c;
      case "LERP_U8" -> IntegerLanes::averageBytes;
      default -> null;
    };
  }

  /** The forms that the clamp modifier selects. */
  static @Nullable Lane32 saturating(String name) {
    return switch (name) {
      case "ADD_U32" -> (a, b, _) -> clampU32(unsigned(a) + unsigned(b));
      case "SUB_U32" -> (a, b, _) -> clampU32(unsigned(a) - unsigned(b));
      case "SUBREV_U32" -> (a, b, _) -> clampU32(unsigned(b) - unsigned(a));
      case "ADD_I32" -> (a, b, _) -> clampI32((long) a + b);
      case "SUB_I32" -> (a, b, _) -> clampI32((long) a - b);
      case "ADD_U16" -> (a, b, _) -> Math.min(u16(a) + u16(b), 0xffff);
      case "SUB_U16" -> (a, b, _) -> Math.max(u16(a) - u16(b), 0);
      case "SUBREV_U16" -> (a, b, _) -> Math.max(u16(b) - u16(a), 0);
      case "ADD_I16" -> (a, b, _) -> clampI16((short) a + (short) b);
      case "SUB_I16" -> (a, b, _) -> clampI16((short) a - (short) b);
      case "MAD_U16", "MAD_LEGACY_U16" ->
          (a, b, c) -> Math.clamp((long) u16(a) * u16(b) + u16(c), 0, 0xffff);
      case "MAD_I16", "MAD_LEGACY_I16" -> (a, b, c) -> clampI16((short) a * (short) b + (short) c);
      case "MAD_I32_I24" -> (a, b, c) -> clampI32((long) i24(a) * i24(b) + c);
      case "MAD_U32_U24" -> (a, b, c) -> clampU32((long) u24(a) * u24(b) + unsigned(c));
      case "DOT4_I32_I8" -> (a, b, c) -> clampI32((long) dotBytes(a, true, b, true) + c);
      case "DOT4_U32_U8" -> (a, b, c) -> clampU32(dotBytes(a, false, b, false) + unsigned(c));
      case "DOT2_I32_I16" ->
          (a, b, c) -> clampI32((long) (short) a * (short) b + (long) (a >> 16) * (b >> 16) + c);
      case "DOT2_U32_U16" ->
          (a, b, c) ->
              clampU32((long) u16(a) * u16(b) + (long) (a >>> 16) * (b >>> 16) + unsigned(c));
      default -> null;
    };
  }

  /** {@code v_dot4_i32_iu8}, whose neg bits say which sources are signed. */
  static Lane32 mixedSignDot(int signed, boolean clamp) {
    return (a, b, c) -> {
      long sum = (long) dotBytes(a, (signed & 1) != 0, b, (signed & 2) != 0) + c;
      return clamp ? clampI32(sum) : (int) sum;
    };
  }

  static @Nullable Lane32 extremes(String name) {
    return switch (name) {
      case "MIN_I32" -> (a, b, _) -> Math.min(a, b);
      case "MAX_I32" -> (a, b, _) -> Math.max(a, b);
      case "MIN_U32" -> (a, b, _) -> minU(a, b);
      case "MAX_U32" -> (a, b, _) -> maxU(a, b);
      case "MIN_I16" -> (a, b, _) -> Math.min((short) a, (short) b);
      case "MAX_I16" -> (a, b, _) -> Math.max((short) a, (short) b);
      case "MIN_U16" -> (a, b, _) -> Math.min(u16(a), u16(b));
      case "MAX_U16" -> (a, b, _) -> Math.max(u16(a), u16(b));
      case "MIN3_I32" -> (a, b, c) -> Math.min(Math.min(a, b), c);
      case "MAX3_I32" -> (a, b, c) -> Math.max(Math.max(a, b), c);
      case "MED3_I32" -> IntegerLanes::median;
      case "MIN3_U32" -> (a, b, c) -> minU(minU(a, b), c);
      case "MAX3_U32" -> (a, b, c) -> maxU(maxU(a, b), c);
      case "MED3_U32" -> (a, b, c) -> maxU(minU(a, b), minU(maxU(a, b), c));
      case "MIN3_I16" -> (a, b, c) -> Math.min(Math.min((short) a, (short) b), (short) c);
      case "MAX3_I16" -> (a, b, c) -> Math.max(Math.max((short) a, (short) b), (short) c);
      case "MED3_I16" -> (a, b, c) -> median((short) a, (short) b, (short) c);
      case "MIN3_U16" -> (a, b, c) -> Math.min(Math.min(u16(a), u16(b)), u16(c));
      case "MAX3_U16" -> (a, b, c) -> Math.max(Math.max(u16(a), u16(b)), u16(c));
      case "MED3_U16" -> (a, b, c) -> median(u16(a), u16(b), u16(c));
      case "MAXMIN_I32" -> (a, b, c) -> Math.min(Math.max(a, b), c);
      case "MINMAX_I32" -> (a, b, c) -> Math.max(Math.min(a, b), c);
      case "MAXMIN_U32" -> (a, b, c) -> minU(maxU(a, b), c);
      case "MINMAX_U32" -> (a, b, c) -> maxU(minU(a, b), c);
      case "ADD_MAX_I32" -> (a, b, c) -> Math.max(clampI32((long) a + b), c);
      case "ADD_MIN_I32" -> (a, b, c) -> Math.min(clampI32((long) a + b), c);
      case "ADD_MAX_U32" -> (a, b, c) -> maxU(clampU32(unsigned(a) + unsigned(b)), c);
      case "ADD_MIN_U32" -> (a, b, c) -> minU(clampU32(unsigned(a) + unsigned(b)), c);
      default -> null;
    };
  }

  static @Nullable Lane32 bitwise(String name) {
    return switch (name) {
      case "MOV_B32", "MOV_B16", "ACCVGPR_MOV_B32", "ACCVGPR_READ_B32", "ACCVGPR_WRITE_B32" ->
          (a, _, _) -> a;
      case "NOT_B32", "NOT_B16" -> (a, _, _) -> ~a;
      case "AND_B32", "AND_B16" -> (a, b, _) -> a & b;
      case "OR_B32", "OR_B16" -> (a, b, _) -> a | b;
      case "XOR_B32", "XOR_B16" -> (a, b, _) -> a ^ b;
      case "XNOR_B32" -> (a, b, _) -> ~(a ^ b);
      case "OR3_B32" -> (a, b, c) -> a | b | c;
      case "XOR3_B32" -> (a, b, c) -> a ^ b ^ c;
      case "AND_OR_B32" -> (a, b, c) -> (a & b) | c;
      case "LSHL_OR_B32" -> (a, b, c) -> (a << b) | c;
      case "LSHLREV_B32" -> (a, b, _) -> b << a;
      case "LSHRREV_B32" -> (a, b, _) -> b >>> a;
      case "ASHRREV_I32" -> (a, b, _) -> b >> a;
      case "LSHLREV_B16" -> (a, b, _) -> b << (a & 15);
      case "LSHRREV_B16" -> (a, b, _) -> u16(b) >> (a & 15);
      case "ASHRREV_I16" -> (a, b, _) -> (short) b >> (a & 15);
      case "BFE_U32" -> (a, b, c) -> (a >>> b) & ((1 << c) - 1);
      case "BFE_I32" -> (a, b, c) -> (c & 31) == 0 ? 0 : a >> b << -c >> -c;
      case "BFI_B32" -> (a, b, c) -> (a & b) | (~a & c);
      case "BFM_B32" -> (a, b, _) -> ((1 << a) - 1) << b;
      case "BFREV_B32" -> (a, _, _) -> Integer.reverse(a);
      case "BCNT_U32_B32" -> (a, b, _) -> Integer.bitCount(a) + b;
      case "FFBH_U32" -> (a, _, _) -> a == 0 ? -1 : Integer.numberOfLeadingZeros(a);
      case "FFBL_B32" -> (a, _, _) -> a == 0 ? -1 : Integer.numberOfTrailingZeros(a);
      case "FFBH_I32" ->
          (a, _, _) -> a == a >> 31 ? -1 : Integer.numberOfLeadingZeros(a ^ (a >> 31));
      case "ALIGNBIT_B32" -> (a, b, c) -> (a << 1 << ~c) | (b >>> c);
      case "ALIGNBYTE_B32" -> (a, b, c) -> (a << 1 << ~(8 * c)) | (b >>> (8 * c));
      case "PERM_B32" -> IntegerLanes::permuteBytes;
      // The third source of these two is the mask of the lanes below this one.
      case "MBCNT_LO_U32_B32", "MBCNT_HI_U32_B32" -> (a, b, c) -> Integer.bitCount(a & c) + b;
      case "PACK_B32_F16" -> (a, b, _) -> pack(a, b);
      case "CVT_I32_I16" -> (a, _, _) -> (short) a;
      case "CVT_U32_U16" -> (a, _, _) -> u16(a);
      case "CVT_PK_U16_U32" -> (a, b, _) -> pack(minU(a, 0xffff), minU(b, 0xffff));
      case "CVT_PK_I16_I32" -> (a, b, _) -> pack(clampI16(a), clampI16(b));
      default -> null;
    };
  }

  /** {@code v_bitop3}: bit {@code 4a + 2b + c} of the table is the result for those inputs. */
  static Lane32 truthTable(int table) {
    return (a, b, c) -> {
      int result = 0;
      for (int row = 0; row < 8; row++) {
        int matches = (a ^ ((row >> 2) - 1)) & (b ^ (((row >> 1) & 1) - 1)) & (c ^ ((row & 1) - 1));
        result |= matches & -((table >> row) & 1);
      }
      return result;
    };
  }

  static @Nullable Lane64 wide(String name) {
    return switch (name) {
      case "MOV_B64" -> (a, _, _) -> a;
      case "ADD_U64" -> (a, b, _) -> a + b;
      case "SUB_U64" -> (a, b, _) -> a - b;
      case "MUL_U64" -> (a, b, _) -> a * b;
      case "LSHLREV_B64" -> (a, b, _) -> b << a;
      case "LSHRREV_B64" -> (a, b, _) -> b >>> a;
      case "ASHRREV_I64" -> (a, b, _) -> b >> a;
      // Hardware takes shifts of 0 to 4; it treats the others as 0.
      case "LSHL_ADD_U64" -> (a, b, c) -> (a << ((b & 7) > 4 ? 0 : b & 7)) + c;
      case "MAD_NC_U64_U32" -> (a, b, c) -> a * b + c;
      case "MAD_NC_I64_I32" -> (a, b, c) -> (long) (int) a * (int) b + c;
      case "MIN_I64" -> (a, b, _) -> Math.min(a, b);
      case "MAX_I64" -> (a, b, _) -> Math.max(a, b);
      case "MIN_U64" -> (a, b, _) -> Long.compareUnsigned(a, b) < 0 ? a : b;
      case "MAX_U64" -> (a, b, _) -> Long.compareUnsigned(a, b) < 0 ? b : a;
      default -> null;
    };
  }

  static int pack(int low, int high) {
    return u16(low) | (high << 16);
  }

  private static int u16(int value) {
    return value & 0xffff;
  }

  private static int u24(int value) {
    return value & 0xffffff;
  }

  private static int i24(int value) {
    return value << 8 >> 8;
  }

  private static int minU(int a, int b) {
    return Math.min(a + Integer.MIN_VALUE, b + Integer.MIN_VALUE) + Integer.MIN_VALUE;
  }

  private static int maxU(int a, int b) {
    return Math.max(a + Integer.MIN_VALUE, b + Integer.MIN_VALUE) + Integer.MIN_VALUE;
  }

  private static int median(int a, int b, int c) {
    return Math.max(Math.min(a, b), Math.min(Math.max(a, b), c));
  }

  private static int clampU32(long value) {
    return (int) Math.clamp(value, 0L, 0xffffffffL);
  }

  private static int clampI32(long value) {
    return Math.clamp(value, Integer.MIN_VALUE, Integer.MAX_VALUE);
  }

  private static int clampI16(int value) {
    return Math.clamp(value, Short.MIN_VALUE, Short.MAX_VALUE);
  }

  private static int dotBytes(int a, boolean aSigned, int b, boolean bSigned) {
    int sum = 0;
    for (int shift = 0; shift < 32; shift += 8) {
      int x = aSigned ? (byte) (a >> shift) : (a >> shift) & 0xff;
      int y = bSigned ? (byte) (b >> shift) : (b >> shift) & 0xff;
      sum += x * y;
    }
    return sum;
  }

  /** The sum of the fields' absolute differences; if masked, only where b's field is not 0. */
  private static int differences(int a, int b, int width, boolean masked) {
    int sum = 0;
    int field = (1 << width) - 1;
    for (int shift = 0; shift < 32; shift += width) {
      int reference = (b >> shift) & field;
      if (reference != 0 || !masked) sum += Math.abs(((a >> shift) & field) - reference);
    }
    return sum;
  }

  private static int averageBytes(int a, int b, int roundUp) {
    int result = 0;
    for (int shift = 0; shift < 32; shift += 8) {
      int sum = ((a >> shift) & 0xff) + ((b >> shift) & 0xff) + ((roundUp >> shift) & 1);
      result |= sum >> 1 << shift;
    }
    return result;
  }

  private static int permuteBytes(int high, int low, int selectors) {
    long bytes = ((long) high << 32) | unsigned(low);
    int result = 0;
    for (int shift = 0; shift < 32; shift += 8) {
      int selector = (selectors >> shift) & 0xff;
      long picked;
      if (selector < 8) {
        picked = bytes >> (8 * selector);
      } else if (selector < 12) {
        picked = -((bytes >> (16 * (selector - 8) + 15)) & 1);
      } else {
        picked = selector == 12 ? 0 : -1;
      }
      result |= ((int) picked & 0xff) << shift;
    }
    return result;
  }
}
