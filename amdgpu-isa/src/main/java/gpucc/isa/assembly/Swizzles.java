package gpucc.isa.assembly;

import java.util.List;

/** The assembler's {@code swizzle(...)}, which spells the offset of {@code ds_swizzle_b32}. */
final class Swizzles {
  private static final int QUADS = 0x8000;
  private static final int ALL = 31;

  private Swizzles() {}

  static int pattern(String text) {
    List<String> parts = List.of(text.replaceAll("^swizzle\\(|\\)$|[ \"]", "").split(",", -1));
    int count = parts.size() - 1;
    return switch (parts.getFirst() + "/" + count) {
      case "QUAD_PERM/4" -> {
        int pattern = QUADS;
        for (int i = 0; i < count; i++) pattern |= Expression.upTo(3, parts.get(i + 1)) << (2 * i);
        yield pattern;
      }
      case "BITMASK_PERM/1" -> {
        String bits = parts.getLast();
        if (!bits.matches("[01pi]{5}")) throw unreadable(text);
        yield masks(bitsOf(bits, "pi"), bitsOf(bits, "1"), bitsOf(bits, "i"));
      }
      case "BROADCAST/2" ->
          masks(-Expression.upTo(32, parts.get(1)) & ALL, Expression.upTo(ALL, parts.get(2)), 0);
      case "SWAP/1" -> masks(ALL, 0, Expression.upTo(16, parts.getLast()));
      case "REVERSE/1" -> masks(ALL, 0, Expression.upTo(ALL, parts.getLast() + "-1"));
      default -> throw unreadable(text);
    };
  }

  /** A lane reads from {@code (lane & and | or) ^ xor}. */
  private static int masks(int and, int or, int xor) {
    return and | or << 5 | xor << 10;
  }

  private static int bitsOf(String letters, String chosen) {
    return letters.chars().reduce(0, (bits, c) -> bits << 1 | (chosen.indexOf(c) < 0 ? 0 : 1));
  }

  private static IllegalArgumentException unreadable(String text) {
    return new IllegalArgumentException("cannot read '" + text + "'");
  }
}
