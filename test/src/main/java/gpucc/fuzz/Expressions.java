package gpucc.fuzz;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;

/** Random C++ expressions without side effects, whose values C++ defines for all operands. */
final class Expressions {
  private static final String[] CONSTANTS = {
    "0",
    "1",
    "2",
    "3",
    "7",
    "16",
    "31",
    "64",
    "65",
    "255",
    "1000",
    "0xffff",
    "0xffffff",
    "0x7fffffff",
    "0x80000000",
    "0xfffffff0",
    "0xffffffff",
    "0x9e3779b97f4a7c15"
  };

  /**
   * Placeholders: # a value, W one of the other width, @ a condition, C a constant, K a small one,
   * A an area of memory, T the unsigned type of the result, S the signed one, and M the largest
   * shift.
   */
  private static final String[] FORMS = {
    "(# + #)",
    "(# + #)",
    "(# - #)",
    "(# * #)",
    "(# & #)",
    "(# | #)",
    "(# ^ #)",
    "(# ^ #)",
    "(~#)",
    "(# << (# & M))",
    "(# >> (# & M))",
    "T(S(#) >> (# & M))",
    "(# << K)",
    "(# >> K)",
    "T(S(#) >> K)",
    "(# * C + #)",
    "(# & C)",
    "(# + C)",
    "(# / (# | 1))",
    "(# % (# | 1))",
    "(# / (C | 1))",
    "(# % (C | 1))",
    "T(S(#) / S(# & ~T(1) | 2))",
    "T(S(#) % S(K + 2))",
    "T(S(#) / S(K + 2))",
    "T(u8(#))",
    "T(int8_t(#))",
    "T(int16_t(#))",
    "T(u16(# * #))",
    "T(@)",
    "(@ ? # : #)",
    "(@ ? # : C)",
    "T(in[# % WORDS])",
    "T(in[(THREAD + K) % WORDS])",
    "T(own[# % 8])",
    "T(load<u8>(A, #))",
    "T(load<int16_t>(A, K))",
    "T(load<u32>(A, K))",
    "T(load<u64>(A, #))",
    "T(load<u32>(A, i1))",
    "T(in[i0 * 2 + K])",
    "T(load<Record>(A, #).b)",
    "T(bitsOf(real))",
    "T(real < float(int(#)))",
    "T(((const u8 *)in)[# % 1024])",
    "T(__builtin_popcountll(#))",
    "T(__builtin_clz(u32(#) | 1))",
    "T(W)",
    "T(u64(u32(#)) * u32(#) >> 32)",
    "T(bitsOf(float(S(#)) / float(u16(#) + 1)))",
    "T(bitsOf(float(#) - float(int(#))))",
    "T(S(double(int(#) / 2) + 0.5))"
  };

  private static final Pattern VARYING = Pattern.compile("THREAD|own|load|i0|real");

  private static final String[] COMPARISONS = {"<", "<=", ">", ">=", "==", "!="};

  private final Random random;

  /** The variables that may be read; the statement writer adds and removes loop counters. */
  final List<String> variables = new ArrayList<>();

  /** Those among them that are the same in all threads of a block. */
  final List<String> uniformVariables = new ArrayList<>();

  Expressions(Random random) {
    this.random = random;
  }

  String any() {
    return value(random.nextInt(4) == 0, 1 + random.nextInt(3), false);
  }

  String uniform() {
    return value(random.nextInt(4) == 0, 1 + random.nextInt(2), true);
  }

  /** Eight words that are the thread's own: private, global, shared, or any of them. */
  String area() {
    return pick("own", "far", "near", "p");
  }

  String condition(boolean uniform) {
    return condition(2, uniform);
  }

  private String condition(int depth, boolean uniform) {
    boolean wide = random.nextInt(6) == 0;
    int kind = random.nextInt(depth > 0 ? 8 : 6);
    if (kind >= 6) {
      String operator = pick(" && ", " || ", " != ");
      return "(" + condition(depth - 1, uniform) + operator + condition(depth - 1, uniform) + ")";
    }
    String left = value(wide, depth - 1, uniform);
    if (kind == 0) return "((" + left + " >> " + random.nextInt(6) + " & 1) != 0)";
    if (kind == 1) return "(" + left + " % 7 < " + random.nextInt(1, 7) + ")";
    String cast = kind == 2 ? (wide ? "i64" : "int") : "";
    String right = value(wide, depth - 1, uniform);
    return "(%s(%s) %s %1$s(%s))".formatted(cast, left, pick(COMPARISONS), right);
  }

  private String value(boolean wide, int depth, boolean uniform) {
    String type = wide ? "u64" : "u32";
    if (depth <= 0) {
      List<String> names = uniform || random.nextInt(4) == 0 ? uniformVariables : variables;
      String leaf =
          random.nextInt(8) == 0 ? pick(CONSTANTS) : names.get(random.nextInt(names.size()));
      return type + "(" + leaf + ")";
    }
    String form = pick(FORMS);
    while (uniform && VARYING.matcher(form).find()) form = pick(FORMS);
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < form.length(); i++) {
      boolean inWord =
          (i > 0 && Character.isLetter(form.charAt(i - 1)))
              || (i + 1 < form.length() && Character.isLetter(form.charAt(i + 1)));
      text.append(
          switch (inWord ? ' ' : form.charAt(i)) {
            case '#' -> value(wide, depth - 1 - random.nextInt(2), uniform);
            case 'W' -> value(!wide, depth - 1, uniform);
            case '@' -> condition(depth - 1, uniform);
            case 'T' -> type;
            case 'A' -> area();
            case 'S' -> wide ? "i64" : "int";
            case 'M' -> wide ? "63" : "31";
            case 'K' -> random.nextInt(wide ? 64 : 32);
            case 'C' -> type + "(" + pick(CONSTANTS) + ")";
            default -> form.charAt(i);
          });
    }
    return text.toString();
  }

  String pick(String... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
