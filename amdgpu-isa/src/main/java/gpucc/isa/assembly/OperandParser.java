package gpucc.isa.assembly;

import gpucc.isa.InlineConstants;
import gpucc.isa.Operand;
import gpucc.isa.OperandType;
import gpucc.isa.Register;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a register or a constant. */
final class OperandParser {
  private static final Pattern REGISTER =
      Pattern.compile("([vsa$])(?:(\\d{1,4})|\\[([^:]+)(?::(.+))?])");
  private static final Pattern REAL = Pattern.compile("-?\\d+\\.\\d*([eE][-+]?\\d+)?");
  private static final Pattern FUNCTION = Pattern.compile("(lit|lit64|hwreg)\\((.*)\\)");

  private static final int LAST_SGPR = 105;

  private static final Map<String, Register> NAMED =
      Map.ofEntries(
          Map.entry("vcc", Register.VCC),
          Map.entry("vcc_lo", Register.VCC_LO),
          Map.entry("vcc_hi", Register.VCC_HI),
          Map.entry("exec", Register.EXEC),
          Map.entry("exec_lo", Register.EXEC_LO),
          Map.entry("exec_hi", Register.EXEC.part(1)),
          Map.entry("m0", Register.M0),
          Map.entry("null", Register.NULL),
          Map.entry("scc", Register.SCC),
          Map.entry("vccz", Register.VCCZ),
          Map.entry("execz", Register.EXECZ));

  /** Those whose numbers are the same on all targets that have them. */
  private static final Map<String, Integer> HARDWARE_REGISTERS =
      Map.of(
          "HW_REG_MODE", 1,
          "HW_REG_STATUS", 2,
          "HW_REG_HW_ID", 4,
          "HW_REG_GPR_ALLOC", 5,
          "HW_REG_LDS_ALLOC", 6,
          "HW_REG_IB_STS", 7,
          "HW_REG_XCC_ID", 20,
          "HW_REG_HW_ID1", 23,
          "HW_REG_HW_ID2", 24,
          "HW_REG_SHADER_CYCLES", 29);

  private OperandParser() {}

  static Operand parse(String text, OperandType type) {
    if (type == OperandType.LABEL) return new Operand.Symbol(text, 0, false);
    if (text.equals("off")) return Operand.OFF;
    Register register = register(text);
    if (register != null) return register;
    return Operand.constant(InlineConstants.truncate(constant(text, type), type));
  }

  static @Nullable Register register(String text) {
    Register named = NAMED.get(text.startsWith("src_") ? text.substring("src_".length()) : text);
    Matcher match = REGISTER.matcher(text);
    if (named != null || !match.matches()) return named;
    char file = text.charAt(0);
    int last = file == '$' ? Short.MAX_VALUE : file == 's' ? LAST_SGPR : Parser.FIRST_WORD - 1;
    int first = Expression.upTo(last, match.group(match.group(2) != null ? 2 : 3));
    int count = match.group(4) == null ? 1 : Expression.upTo(last, match.group(4)) - first + 1;
    if (count < 1) throw new IllegalArgumentException("'" + text + "' holds no register");
    return switch (file) {
      case 's' -> Register.sgpr(first, count);
      case 'a' -> Register.agpr(first, count);
      case 'v' -> Register.vgpr(first, count);
      default -> Register.vgpr(Parser.FIRST_WORD + first, count);
    };
  }

  private static long constant(String text, OperandType type) {
    if (REAL.matcher(text).matches()) return real(Double.parseDouble(text), type);
    Matcher function = FUNCTION.matcher(text);
    String name = function.matches() ? function.group(1) : "";
    if (name.equals("hwreg")) return hardwareField(List.of(function.group(2).split(",", -1)));
    long value = Expression.evaluate(name.isEmpty() ? text : function.group(2));
    int width = InlineConstants.width(type);
    if (width < 64 && value >> width != 0 && value >> (width - 1) != -1) {
      throw new IllegalArgumentException("'" + text + "' has more than " + width + " bits");
    }
    boolean isLiteral = name.equals("lit") || !InlineConstants.isInline(value, type);
    boolean isHighHalf = type == OperandType.F64 && !name.equals("lit64") && value >>> 32 == 0;
    return isLiteral && isHighHalf ? value << 32 : value;
  }

  private static long real(double value, OperandType type) {
    return switch (type) {
      case F16, PK_F16, B16 -> Float.floatToFloat16((float) value) & 0xffff;
      case PK_BF16 -> Float.floatToRawIntBits((float) value) >>> 16;
      case B64, I64, F64, MASK -> Double.doubleToRawLongBits(value);
      default -> Float.floatToRawIntBits((float) value);
    };
  }

  /** A register, and perhaps the offset and the size of a field. */
  private static int hardwareField(List<String> parts) {
    Integer known = HARDWARE_REGISTERS.get(parts.getFirst().strip());
    int id = known != null ? known : Expression.upTo(63, parts.getFirst());
    if (parts.size() == 1) return id | 31 << 11;
    if (parts.size() != 3) throw new IllegalArgumentException("'hwreg' takes 1 or 3 arguments");
    int size = Expression.upTo(31, parts.get(2) + "-1");
    return id | Expression.upTo(31, parts.get(1)) << 6 | size << 11;
  }
}
