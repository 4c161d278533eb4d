package gpucc.fuzz;

import java.util.List;

/** Integer fields, and expressions over them that are defined whatever their values are. */
final class Integers {
  static final List<String> TYPES =
      List.of(
          "bool",
          "char",
          "signed char",
          "u8",
          "short",
          "u16",
          "int",
          "u32",
          "long",
          "u64",
          "long long",
          "char16_t",
          "wchar_t");

  /** A member of a class; {@code width} is 0 unless it is a bit-field. */
  record Field(String type, String name, int width) {
    String declaration() {
      return type + " " + name + (width == 0 ? "" : " : " + width);
    }

    /** Whether adding a small number is defined for every value. */
    boolean wraps() {
      int bits = width == 0 ? bitsOf(type) : width;
      return bits < Integer.SIZE - 1
          || (type.startsWith("u") && (bits == Integer.SIZE || width == 0));
    }
  }

  private final Dice dice;

  Integers(Dice dice) {
    this.dice = dice;
  }

  private static int bitsOf(String type) {
    return switch (type) {
      case "bool" -> 1;
      case "char", "signed char", "u8" -> 8;
      case "short", "u16", "char16_t" -> 16;
      case "int", "u32", "wchar_t" -> 32;
      default -> 64;
    };
  }

  Field field(String name, boolean isBitField) {
    String type = dice.oneOf(TYPES);
    return new Field(type, name, isBitField ? dice.between(1, bitsOf(type)) : 0);
  }

  /** It has no side effects if the leaves have none. */
  String expression(List<String> leaves, int depth) {
    if (depth == 0) return dice.oneIn(5) ? literal() : dice.oneOf(leaves);
    String left = expression(leaves, dice.below(depth));
    String right = expression(leaves, dice.below(depth));
    String type = dice.oneOf(TYPES);
    return switch (dice.below(11)) {
      case 0 -> "(%s %s %s)".formatted(left, dice.oneOf("&", "|", "^"), right);
      case 1 -> "(%s %s %s)".formatted(left, dice.oneOf("<", ">=", "==", "&&", "||"), right);
      case 2 -> "((%s %% 999) %s (%s %% 999))".formatted(left, dice.oneOf("+", "-", "*"), right);
      case 3 -> "(%s %s %d)".formatted(left, dice.oneOf(">>", "/"), dice.between(1, 30));
      case 4 -> "((%s)%s << %d)".formatted(dice.oneOf("u32", "u64"), left, dice.below(32));
      case 5 -> "(%s%s)".formatted(dice.oneOf("~", "+", "!"), left);
      // Unlike the standard, nvcc and clang, g++ promotes a bit-field in a branch by its declared
      // type.
      case 6 -> "(%s ? +%s : +%s)".formatted(dice.oneOf(leaves), left, right);
      case 7 -> "static_cast<%s>(%s)".formatted(type, left);
      case 8 -> "((%s)%s)".formatted(type, left);
      case 9 -> "int(%s %% 99 * %s)".formatted("int(" + left + ")", dice.oneOf("0.25f", "-1.5"));
      default -> "(void(%s), %s)".formatted(left, right);
    };
  }

  /** Changes a field of {@code object}, and has a value. */
  String update(String object, Field field, List<String> leaves) {
    String target = object + "." + field.name();
    String value = expression(leaves, 2);
    if (dice.oneIn(2) || !field.wraps() || field.type().equals("bool")) {
      return "%s %s= %s".formatted(target, dice.oneOf("", "^", "|", "&"), value);
    }
    // In a constant, g++ takes a signed bit-field that wraps by a step for an overflow.
    boolean mayStep = field.width() == 0 || field.type().startsWith("u");
    return mayStep && dice.oneIn(2)
        ? dice.oneOf("++" + target, "--" + target, target + "++", target + "--")
        : "%s %s= %s %% 999".formatted(target, dice.oneOf("+", "-"), value);
  }

  private String literal() {
    return dice.oneOf(
        "1",
        "(-7)",
        "200u",
        "(-3L)",
        "0x80000000",
        "0xfedcba9876543210",
        "'x'",
        "true",
        "Low",
        "High");
  }
}
