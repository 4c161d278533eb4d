package gpucc.ir.text;

import gpucc.ir.Flags;
import gpucc.ir.SyncScope;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The words and escapes that the printer and the parser share. */
final class Spelling {
  /** LLVM has no masked operations, so a mask is an operand bundle of the unmasked one. */
  static final String LANE_MASK = "gpucc-lanes";

  /** Flags that are written as a word after the opcode, in the order of their bits. */
  static final String[] FLAG_WORDS = {
    "nuw",
    "nsw",
    "exact",
    "disjoint",
    "nneg",
    "inbounds",
    "reassoc",
    "nnan",
    "ninf",
    "nsz",
    "arcp",
    "contract",
    "afn"
  };

  /** Flags that are written as a metadata attachment, with their bits in {@link #MARK_FLAGS}. */
  static final String[] MARK_NAMES = {
    "fpmath",
    "nontemporal",
    "invariant.load",
    "gpucc.dereferenceable",
    "amdgpu.noclobber",
    "amdgpu.no.fine.grained.memory",
    "amdgpu.no.remote.memory",
    "amdgpu.ignore.denormal.mode"
  };

  static final int[] MARK_FLAGS = {
    Flags.RELAXED_ACCURACY,
    Flags.NONTEMPORAL,
    Flags.INVARIANT,
    Flags.DEREFERENCEABLE,
    Flags.NO_CLOBBER,
    Flags.NO_FINE_GRAINED_MEMORY,
    Flags.NO_REMOTE_MEMORY,
    Flags.IGNORE_DENORMAL_MODE
  };

  /** Starts a comment that gives the source location of the next line. */
  static final String LOCATION = ";@ ";

  private Spelling() {}

  static String keyword(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }

  static <E extends Enum<E>> @Nullable E byKeyword(E[] constants, String word) {
    for (E constant : constants) {
      if (constant.name().equalsIgnoreCase(word)) return constant;
    }
    return null;
  }

  static String scope(SyncScope scope) {
    return scope == SyncScope.SYSTEM ? "" : " syncscope(\"" + keyword(scope) + "\")";
  }

  static boolean isNameCharacter(int c) {
    return (c < 128 && Character.isLetterOrDigit(c))
        || c == '_'
        || c == '.'
        || c == '$'
        || c == '-';
  }

  /** A name as it follows {@code @} or {@code %}: quoted where it has to be. */
  static String name(String name) {
    boolean plain = !name.isEmpty() && !Character.isDigit(name.charAt(0));
    for (int i = 0; plain && i < name.length(); i++) plain = isNameCharacter(name.charAt(i));
    return plain ? name : quote(name);
  }

  /** Text holds one byte in each character, as the front end reads it, or else is Unicode. */
  static String quote(String text) {
    boolean isBytes = StandardCharsets.ISO_8859_1.newEncoder().canEncode(text);
    return quote(text.getBytes(isBytes ? StandardCharsets.ISO_8859_1 : StandardCharsets.UTF_8));
  }

  static String quote(byte[] bytes) {
    StringBuilder text = new StringBuilder(bytes.length + 2).append('"');
    for (byte b : bytes) {
      if (b >= ' ' && b < 127 && b != '"' && b != '\\') {
        text.append((char) b);
      } else {
        text.append('\\').append(hex(b & 0xff, 2));
      }
    }
    return text.append('"').toString();
  }

  static String hex(long value, int digits) {
    String text = Long.toHexString(value).toUpperCase(Locale.ROOT);
    return "0".repeat(digits - text.length()) + text;
  }
}
