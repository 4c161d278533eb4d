package gpucc.irgen.ptx;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Splits a PTX module into its statements, and checks the directives that describe it.
 *
 * <pre>
 * module    = ".version" number { setting | section | statement }
 * statement = [ linkage ] ( variables ";" | ( ".entry" | ".func" ) heading ( ";" | "{" body "}" ) )
 * </pre>
 */
public final class PtxOutline {
  /** The newest major version of the language whose manual the translation follows. */
  public static final int NEWEST_VERSION = 9;

  private static final Pattern WORD = Pattern.compile("\\.(\\w++)\\s*+");
  private static final Pattern VERSION = Pattern.compile("(\\d{1,4})\\.\\d++");
  private static final Pattern NAME = Pattern.compile("(\\w++)\\s*+(,\\s*+)?");
  private static final Pattern ARCHITECTURE =
      Pattern.compile("(?:sm|compute)_([1-9]\\d{1,2})[af]?");

  /** The part that is wrong, and where. */
  public static final class Mistake extends RuntimeException {
    private static final long serialVersionUID = 1;

    public final int offset;

    /** Whether the module is written in a later version of PTX. */
    public final boolean isTooNew;

    Mistake(int offset, String message, boolean isTooNew) {
      super(message, null, false, false);
      this.offset = offset;
      this.isTooNew = isTooNew;
    }
  }

  /** {@code linkage} is the word of its directive, or empty. */
  sealed interface Statement {
    int offset();
  }

  record Variables(int offset, String linkage, List<PtxDeclaration> declarations)
      implements Statement {}

  /** The body's offsets leave its braces out, and are 0 in a declaration. */
  record Routine(
      int offset, String linkage, boolean isKernel, PtxHeading heading, int bodyStart, int bodyEnd)
      implements Statement {}

  record Alias(int offset, String name, String target) implements Statement {}

  final String text;
  final List<Statement> statements = new ArrayList<>();
  private int architecture;
  private int at;

  /** The text has one byte in each character. */
  public PtxOutline(String source) {
    text = PtxComments.blanked(source);
    int start = skipSpaces();
    try {
      if (!directive().equals("version")) {
        throw new AssemblyException("PTX must start with '.version'");
      }
      String major = next(VERSION, "a version").group(1);
      if (Integer.parseInt(major) > NEWEST_VERSION) {
        throw new Mistake(start, "PTX of version " + major + " is not supported", true);
      }
      while ((start = skipSpaces()) < text.length()) statement(start);
      if (architecture == 0) throw new AssemblyException("the module has no '.target'");
    } catch (AssemblyException e) {
      throw new Mistake(start, String.valueOf(e.getMessage()), false);
    }
  }

  /** Ten times the number in {@code .target sm_80}, as {@code __CUDA_ARCH__} has it. */
  public int architecture() {
    return architecture;
  }

  /** Whether the text has this word outside its comments, alone or in a longer one. */
  public boolean mentions(String word) {
    return text.contains(word);
  }

  private int skipSpaces() {
    while (at < text.length() && Character.isWhitespace(text.charAt(at))) at++;
    return at;
  }

  private Matcher next(Pattern pattern, String expected) {
    Matcher matcher = pattern.matcher(text).region(at, text.length());
    if (!matcher.lookingAt()) throw new AssemblyException("expected " + expected);
    at = matcher.end();
    return matcher;
  }

  private String directive() {
    return next(WORD, "a directive").group(1);
  }

  private void statement(int start) {
    if (text.startsWith("@@DWARF", at)) {
      at = PtxComments.endOfLine(text, at);
      return;
    }
    String word = directive();
    switch (word) {
      case "target" -> target();
      case "address_size" -> {
        if (!next(NAME, "a size").group(1).equals("64")) {
          throw new AssemblyException("only addresses of 64 bits are supported");
        }
      }
      case "file", "loc" -> at = PtxComments.endOfLine(text, start);
      case "section" -> {
        through('{');
        through('}');
      }
      case "pragma" -> through(';');
      case "alias" -> {
        List<String> names = PtxInstruction.split(through(';'));
        if (names.size() != 2) throw new AssemblyException("'.alias' needs two names");
        statements.add(new Alias(start, names.getFirst(), names.getLast()));
      }
      case "visible", "extern", "weak", "common" -> definition(start, word);
      default -> {
        at = start;
        definition(start, "");
      }
    }
  }

  private void target() {
    for (boolean goesOn = true; goesOn; ) {
      Matcher option = next(NAME, "a target");
      goesOn = option.group(2) != null;
      String name = option.group(1);
      Matcher number = ARCHITECTURE.matcher(name);
      if (number.matches()) {
        architecture = 10 * Integer.parseInt(number.group(1));
      } else if (!name.equals("debug")
          && !name.startsWith("texmode_")
          && !(name.equals("map_f64_to_f32") && !mentions(".f64"))) {
        throw new AssemblyException("PTX for target '" + name + "' is not supported");
      }
    }
  }

  private String through(char end) {
    int start = at;
    at = text.indexOf(end, start) + 1;
    if (at == 0) throw new AssemblyException("expected '" + end + "' before the end of the module");
    return text.substring(start, at - 1);
  }

  private void definition(int start, String linkage) {
    int kindStart = at;
    String kind = directive();
    if (!kind.equals("entry") && !kind.equals("func")) {
      at = kindStart;
      statements.add(new Variables(start, linkage, PtxDeclaration.parse(through(';'))));
      return;
    }
    int headingStart = at;
    for (; at < text.length() && text.charAt(at) != '{' && text.charAt(at) != ';'; at++) {
      if (text.startsWith(".pragma", at)) {
        through(';');
        at--;
      }
    }
    if (at == text.length()) {
      throw new AssemblyException("the module ends inside a function's heading");
    }
    PtxHeading heading = PtxHeading.parse(text.substring(headingStart, at));
    boolean hasBody = text.charAt(at++) == '{';
    int bodyStart = hasBody ? at : 0;
    for (int depth = hasBody ? 1 : 0; depth > 0; at++) {
      if (at == text.length()) {
        throw new Mistake(
            at - 1, "the module ends inside function '" + heading.name() + "'", false);
      }
      depth += text.charAt(at) == '{' ? 1 : text.charAt(at) == '}' ? -1 : 0;
    }
    statements.add(
        new Routine(
            start, linkage, kind.equals("entry"), heading, bodyStart, hasBody ? at - 1 : 0));
  }
}
