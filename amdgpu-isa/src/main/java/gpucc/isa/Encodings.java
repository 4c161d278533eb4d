package gpucc.isa;

import java.util.Locale;

/** The encodings column of one row of the {@link Opcode} table, spread out by family. */
final class Encodings {
  private static final Family[] FAMILIES = Family.values();
  private static final String[] ENTRY_PREFIXES = new String[FAMILIES.length];

  static {
    for (Family family : FAMILIES) {
      ENTRY_PREFIXES[family.ordinal()] =
          family.name().substring("GFX".length()).toLowerCase(Locale.ROOT).concat(":");
    }
  }

  private final int[] numbers = new int[FAMILIES.length];
  private final Format[] formats = new Format[FAMILIES.length];
  private final String[] mnemonics = new String[FAMILIES.length];

  Encodings(Opcode opcode, String text) {
    String[] entries = text.split(" ", -1);
    int next = 0;
    int number = -1;
    Format format = opcode.format();
    String mnemonic = opcode.name().toLowerCase(Locale.ROOT);
    for (int family = 0; family < FAMILIES.length; family++) {
      if (next < entries.length && entries[next].startsWith(ENTRY_PREFIXES[family])) {
        String entry = entries[next++];
        int end = entry.length();
        int slash = entry.indexOf('/');
        if (slash >= 0) {
          mnemonic = entry.substring(slash + 1);
          end = slash;
        }
        int at = entry.indexOf('@');
        if (at >= 0) {
          format = Format.valueOf(entry.substring(at + 1, end));
          end = at;
        }
        int start = ENTRY_PREFIXES[family].length();
        number = entry.charAt(start) == '-' ? -1 : Integer.parseInt(entry, start, end, 16);
      }
      numbers[family] = number;
      formats[family] = format;
      mnemonics[family] = mnemonic;
    }
  }

  int number(Family family) {
    return numbers[family.ordinal()];
  }

  Format format(Family family) {
    return formats[family.ordinal()];
  }

  String mnemonic(Family family) {
    return mnemonics[family.ordinal()];
  }
}
