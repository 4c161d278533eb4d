package gpucc.isa.encoding;

import gpucc.isa.Feature;
import gpucc.isa.Generation;
import gpucc.isa.InlineConstants;
import gpucc.isa.Operand;
import gpucc.isa.OperandType;
import gpucc.isa.Register;
import gpucc.isa.Target;

/** Spells operands as LLVM's assembler does. */
public final class OperandPrinter {
  private static final String[] FLOATS = {
    "0.5", "-0.5", "1.0", "-1.0", "2.0", "-2.0", "4.0", "-4.0", "0.15915494"
  };

  private OperandPrinter() {}

  /** A symbol's name, in quotes if it needs them. */
  public static String symbol(String name) {
    boolean plain = !name.isEmpty() && !Character.isDigit(name.charAt(0));
    for (int i = 0; i < name.length(); i++) {
      char c = name.charAt(i);
      plain &= c < 128 && (Character.isLetterOrDigit(c) || c == '_' || c == '.' || c == '$');
    }
    return plain ? name : quoted(name);
  }

  /** A string of the assembler. */
  public static String quoted(String text) {
    return '"' + text.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n") + '"';
  }

  static String operand(Operand operand, OperandType type, String labelPrefix, Target target) {
    return switch (operand) {
      case Register register -> register(register, target);
      case Operand.Constant(long bits) -> constant(bits, type, target);
      case Operand.Off _ -> "off";
      case Operand.Label(int id) -> labelPrefix + id;
      case Operand.Symbol(String name, long addend, boolean high) ->
          symbol(name) + (high ? "@rel32@hi" : "@rel32@lo") + (addend < 0 ? "" : "+") + addend;
      case Operand.LabelDistance(int to, int from, boolean high) ->
          "(" + labelPrefix + to + "-" + labelPrefix + from + (high ? ")>>32" : ")&4294967295");
    };
  }

  public static String register(Register register, Target target) {
    int index = register.index();
    if (!register.isScalar()) {
      return tuple(register.file() == Register.File.VECTOR ? "v" : "a", index, register.count());
    }
    if (index < target.addressableSgprs()) return tuple("s", index, register.count());
    int firstTtmp = target.generation() == Generation.GFX8 ? 112 : Register.TTMP0.index();
    if (index >= firstTtmp && index < Register.M0.index()) {
      return tuple("ttmp", index - firstTtmp, register.count());
    }
    String half = register.count() == 2 ? "" : index % 2 == 0 ? "_lo" : "_hi";
    return switch (index) {
      case 102, 103 -> "flat_scratch" + half;
      case 104, 105 -> "xnack_mask" + half;
      case 106, 107 -> "vcc" + half;
      case 124 -> "m0";
      case 125 -> "null";
      case 126, 127 -> "exec" + half;
      case 230 -> "src_flat_scratch_base_lo";
      case 231 -> "src_flat_scratch_base_hi";
      case 235 -> "src_shared_base";
      case 236 -> "src_shared_limit";
      case 237 -> "src_private_base";
      case 238 -> "src_private_limit";
      case 251 -> "src_vccz";
      case 252 -> "src_execz";
      case 253 -> "src_scc";
      default -> tuple("s", index, register.count());
    };
  }

  private static String tuple(String prefix, int index, int count) {
    return count == 1 ? prefix + index : prefix + "[" + index + ":" + (index + count - 1) + "]";
  }

  private static String constant(long bits, OperandType type, Target target) {
    long value = InlineConstants.truncate(bits, type);
    if (type == OperandType.LABEL) return Long.toString(value);
    if (type == OperandType.IMM16 || type == OperandType.IMM32) {
      return value < 64 ? Long.toString(value) : hex(value);
    }
    int code = InlineConstants.code(bits, type);
    if (code >= InlineConstants.FIRST_FLOAT) {
      String text = FLOATS[code - InlineConstants.FIRST_FLOAT];
      return text.length() > 4 && InlineConstants.width(type) == 64 ? "0.15915494309189532" : text;
    }
    if (code >= 0) return Long.toString(InlineConstants.value(code, OperandType.I64));
    if (!InlineConstants.fitsLiteral(bits, type) && target.has(Feature.LITERALS_64)) {
      return "lit64(" + hex(bits) + ")";
    }
    if (type != OperandType.F64) return hex(value);
    // The assembler reads an integer as the high half of a double, unless it could be inline.
    return InlineConstants.isInline(bits >>> 32, type)
        ? "lit(" + hex(bits >>> 32) + ")"
        : hex(bits >>> 32);
  }

  static String hex(long value) {
    return "0x" + Long.toHexString(value);
  }
}
