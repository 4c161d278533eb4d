package gpucc.irgen.ptx;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One name of a directive such as {@code .global .align 8 .v2 .f32 a[4] = {…}, b}.
 *
 * @param space without its dot
 * @param bounds the lengths of an array, the outermost first, which may be {@link #UNBOUNDED}
 * @param range the number in {@code %r<8>}, or -1
 */
record PtxDeclaration(
    String space,
    int alignment,
    PtxType type,
    int lanes,
    boolean isManaged,
    String name,
    List<Long> bounds,
    long range,
    @Nullable String initializer) {
  static final long UNBOUNDED = -1;

  private static final int MAX_ALIGNMENT = 1 << 16;
  private static final int MAX_DIMENSIONS = 32;
  private static final Set<String> SPACES =
      Set.of("reg", "param", "local", "shared", "const", "global");
  private static final Pattern WORD =
      Pattern.compile(
          "\\s*+\\.(?:align\\s++(\\w++)|attribute\\s*+\\(\\s*+\\.(managed)\\s*+\\)|(\\w++))");
  private static final Pattern NAME = Pattern.compile("([%$\\w]++)\\s*+(?:<([^>]++)>\\s*+)?");
  private static final Pattern BOUND = Pattern.compile("\\[\\s*+([^\\]]*+)]\\s*+");

  static List<PtxDeclaration> parse(String directive) {
    String space = "";
    long alignment = 1;
    PtxType type = null;
    int lanes = 1;
    boolean isManaged = false;
    boolean describesPointee = false;
    Matcher word = WORD.matcher(directive);
    for (; word.lookingAt(); word.region(word.end(), directive.length())) {
      String name = word.group(3);
      if (describesPointee) continue;
      if (word.group(1) != null) alignment = PtxConstants.evaluate(word.group(1));
      else if (name == null) {
        isManaged = true;
      } else if (name.equals("ptr")) {
        describesPointee = true;
      } else if (name.equals("v2") || name.equals("v4")) {
        lanes = name.charAt(1) - '0';
      } else if (SPACES.contains(name) && space.isEmpty()) {
        space = name;
      } else if (type != null || (type = PtxType.parse(name)) == null) {
        throw unsupported(directive);
      }
    }
    boolean isAligned =
        alignment > 0 && alignment <= MAX_ALIGNMENT && Long.bitCount(alignment) == 1;
    if (type == null || space.isEmpty() || !isAligned) throw unsupported(directive);
    int strictest = Math.max((int) alignment, Math.max(1, type.bits() / 8) * lanes);
    PtxDeclaration shared =
        new PtxDeclaration(space, strictest, type, lanes, isManaged, "", List.of(), -1, null);
    List<PtxDeclaration> all = new ArrayList<>();
    for (String declarator : PtxInstruction.split(directive.substring(word.regionStart()))) {
      all.add(shared.with(declarator, directive));
    }
    if (all.isEmpty()) throw unsupported(directive);
    return all;
  }

  private PtxDeclaration with(String declarator, String directive) {
    Matcher named = NAME.matcher(declarator);
    if (!named.lookingAt()) throw unsupported(directive);
    List<Long> lengths = new ArrayList<>();
    Matcher bound = BOUND.matcher(declarator).region(named.end(), declarator.length());
    for (; bound.lookingAt(); bound.region(bound.end(), declarator.length())) {
      boolean isOpen = bound.group(1).isEmpty() && lengths.isEmpty();
      lengths.add(isOpen ? UNBOUNDED : count(bound.group(1)));
    }
    String rest = declarator.substring(bound.regionStart());
    boolean mayHaveValue = space.equals("global") || space.equals("const");
    if ((isRegister() ? !lengths.isEmpty() : named.group(2) != null)
        || lengths.size() > MAX_DIMENSIONS
        || !(rest.isEmpty() || (mayHaveValue && rest.startsWith("=")))) {
      throw unsupported(directive);
    }
    return new PtxDeclaration(
        space,
        alignment,
        type,
        lanes,
        isManaged,
        named.group(1),
        lengths,
        named.group(2) == null ? -1 : count(named.group(2)),
        rest.isEmpty() ? null : rest.substring(1).strip());
  }

  private static long count(String text) {
    long count = PtxConstants.evaluate(text);
    if (count < 0 || count > Integer.MAX_VALUE) throw PtxConstants.invalid(text);
    return count;
  }

  static AssemblyException unsupported(String directive) {
    return new AssemblyException(
        "PTX directive '" + AssemblyException.excerpt(directive) + "' is not supported");
  }

  boolean isRegister() {
    return space.equals("reg");
  }

  /** An array without a length has none. */
  int bytes() {
    return bytesFrom(0);
  }

  /** The size of a part that so many subscripts select. */
  int bytesFrom(int subscripts) {
    long bytes = (long) Math.max(1, type.bits() / 8) * lanes;
    for (long bound : bounds.subList(subscripts, bounds.size())) {
      bytes *= Math.max(0, bound);
      if (bytes > Integer.MAX_VALUE) throw tooLarge();
    }
    return (int) bytes;
  }

  AssemblyException tooLarge() {
    return new AssemblyException("variable '" + name + "' is too large");
  }
}
