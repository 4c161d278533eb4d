package gpucc.isa.encoding;

import gpucc.isa.Format;
import gpucc.isa.Generation;
import gpucc.isa.Opcode;
import gpucc.isa.Target;
import java.util.List;

/** Where the fields of scalar and vector ALU instructions are. They never moved much. */
final class AluLayout {
  static final Field SOURCE0 = new Field(0, 8);
  static final Field SOURCE1 = new Field(8, 8);
  static final Field RESULT = new Field(16, 7);
  static final Field IMMEDIATE = new Field(0, 16);

  static final Field SHORT_SOURCE0 = new Field(0, 9);
  static final Field SHORT_SOURCE1 = new Field(9, 8);
  static final Field SHORT_RESULT = new Field(17, 8);

  static final Field WIDE_RESULT = new Field(0, 8);
  static final Field WIDE_CARRY = new Field(8, 7);
  static final Field WIDE_ABS = new Field(8, 3);
  static final Field WIDE_OP_SEL = new Field(11, 4);
  static final Field WIDE_CLAMP = Field.bit(15);
  static final List<Field> WIDE_SOURCES =
      List.of(new Field(32, 9), new Field(41, 9), new Field(50, 9));
  static final Field WIDE_SCALE = new Field(59, 2);
  static final Field WIDE_NEG = new Field(61, 3);

  // The fields of an SDWA or DPP word, as if it were the first.
  static final Field EXTENSION_SOURCE0 = new Field(0, 8);
  static final Field SDWA_RESULT = new Field(8, 3);
  static final Field SDWA_UNUSED = new Field(11, 2);
  static final Field SDWA_CLAMP = Field.bit(13);
  static final Field SDWA_SCALE = new Field(14, 2);
  static final Field SDWA_MASK = new Field(8, 7);
  static final Field SDWA_HAS_MASK = Field.bit(15);
  static final List<Field> SDWA_SELECT = List.of(new Field(16, 3), new Field(24, 3));
  static final List<Field> SDWA_SEXT = List.of(Field.bit(19), Field.bit(27));
  static final List<Field> SDWA_NEG = List.of(Field.bit(20), Field.bit(28));
  static final List<Field> SDWA_ABS = List.of(Field.bit(21), Field.bit(29));
  static final List<Field> SDWA_SCALAR = List.of(Field.bit(23), Field.bit(31));
  static final Field DPP_CONTROL = new Field(8, 9);
  static final Field DPP_FETCH_INACTIVE = Field.bit(18);
  static final Field DPP_BOUND_CONTROL = Field.bit(19);
  static final List<Field> DPP_NEG = List.of(Field.bit(20), Field.bit(22));
  static final List<Field> DPP_ABS = List.of(Field.bit(21), Field.bit(23));
  static final Field DPP_BANK_MASK = new Field(24, 4);
  static final Field DPP_ROW_MASK = new Field(28, 4);
  static final Field DPP8_SELECTORS = new Field(8, 24);

  // X, then Y. Y's result has the other parity than X's, so its low bit is left out.
  static final int DUAL_PREFIX = 0xc8000000;
  static final List<Field> DUAL_OPCODE = List.of(new Field(22, 4), new Field(17, 5));
  static final List<Field> DUAL_SOURCE0 = List.of(new Field(0, 9), new Field(32, 9));
  static final List<Field> DUAL_SOURCE1 = List.of(new Field(9, 8), new Field(41, 8));
  static final List<Field> DUAL_RESULT = List.of(new Field(56, 8), new Field(49, 7));

  // Operand codes.
  static final int DPP8 = 233;
  static final int DPP8_FETCH_INACTIVE = 234;
  static final int SDWA = 249;
  static final int DPP = 250;
  static final int LITERAL64 = 254;
  static final int LITERAL = 255;
  static final int FIRST_VGPR = 256;

  /** From gfx11, this bit of a VGPR's number picks the half of a 16-bit operand in short forms. */
  static final int HIGH_HALF = 128;

  /** The bit of {@code op_sel} that belongs to the result. */
  static final int RESULT_HALF = 3;

  private AluLayout() {}

  /** The bits of the first word that mark the format. */
  static int prefix(Format format, Target target) {
    boolean rdna = target.atLeast(Generation.GFX10);
    return switch (format) {
      case SOP1 -> 0xbe800000;
      case SOP2 -> 0x80000000;
      case SOPK -> 0xb0000000;
      case SOPC -> 0xbf000000;
      case SOPP -> 0xbf800000;
      case VOP1 -> 0x7e000000;
      case VOP2 -> 0;
      case VOPC -> 0x7c000000;
      case VOP3 -> rdna ? 0xd4000000 : 0xd0000000;
      case VOP3P -> rdna ? 0xcc000000 : 0xd3800000;
      default -> throw new AssertionError(format);
    };
  }

  static Field opcode(Format format) {
    return switch (format) {
      case SOP1 -> new Field(8, 8);
      case SOP2 -> new Field(23, 7);
      case SOPK -> new Field(23, 5);
      case SOPC, SOPP, VOP3P -> new Field(16, 7);
      case VOP1 -> new Field(9, 8);
      case VOP2 -> new Field(25, 6);
      case VOPC -> new Field(17, 8);
      case VOP3 -> new Field(16, 10);
      default -> throw new AssertionError(format);
    };
  }

  /** The opcode number of a VALU instruction in its 64-bit form. */
  static int wideNumber(Opcode opcode, Target target) {
    int number = opcode.number(target.family());
    return switch (opcode.format(target.family())) {
      case VOP1 -> number + (target.atLeast(Generation.GFX10) ? 0x180 : 0x140);
      case VOP2 -> number + 0x100;
      default -> number;
    };
  }

  /** Maps a scalar register's index to its operand code, and back. */
  static int swapScalarCode(int index, Target target) {
    // gfx11 exchanged m0 and null.
    return (index == 124 || index == 125) && target.atLeast(Generation.GFX11) ? index ^ 1 : index;
  }
}
