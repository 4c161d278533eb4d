package gpucc.frontend.preprocess;

import gpucc.frontend.diagnostics.Diagnostic;
import gpucc.frontend.lex.Token;
import gpucc.frontend.lex.TokenKind;
import gpucc.frontend.source.Span;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Makes a program's conditions see the macros of the host's compiler and system headers, which the
 * device side does not read. One run of the preprocessor assumes that they do not exist, and notes
 * each name for which that matters. Its {@link #probe} repeats the includes and tests those names,
 * for the host's preprocessor to answer. Only if an assumption was wrong is another run needed.
 */
public final class HostQuestions {
  /**
   * A test of a name after the includes so far; {@code assumed} is the definition that was used.
   */
  record Question(String name, String key, String marker, @Nullable String assumed, int offset) {}

  /**
   * So many come from a large library's configuration, and some are bound to be guessed wrongly.
   */
  private static final int MANY = 100;

  /** Compilers disagree on the date of a standard after C++20. This is g++ 12's. */
  public static final String AFTER_CXX20 = "202100L";

  /** Macros that tell the sides apart, those of other platforms, and of what device code lacks. */
  private static final List<String> NEVER_FROM_HOST =
      List.of(
          "__CUDA",
          "__NV",
          "__HIP",
          "__GPUCC",
          "__AMD",
          "__gfx",
          "__GFX",
          "__OPENCL",
          "_WIN",
          "WIN32",
          "_MSC_",
          "__APPLE",
          "__MINGW",
          "__CYGWIN",
          "__cpp_impl_coroutine",
          "__cpp_lib_coroutine",
          "__cpp_modules");

  private static final Set<String> WORDS = Set.of("defined", "true", "false", "and", "or", "not");

  private final HostAnswers answers;
  private final boolean coversCode;
  private final StringBuilder includes = new StringBuilder();
  private final List<Question> open = new ArrayList<>();
  private final Set<String> seen = new HashSet<>();
  private final Set<String> tested = new HashSet<>();

  /** The names that the program itself has defined or removed. */
  private final Set<String> settled = new HashSet<>();

  /** The directives that the next include would see, by the macro's name. */
  private final Map<String, String> newDefinitions = new LinkedHashMap<>();

  /** The names that were tested since the last include, and would get the same answer again. */
  private final Set<String> consulted = new HashSet<>();

  private long includesHash;
  private boolean wasCutShort;

  public HostQuestions(HostAnswers answers) {
    this.answers = answers;
    this.coversCode = answers.coversCode;
  }

  /**
   * A file for the host's preprocessor, with one byte in each character; empty if nothing is in
   * doubt.
   */
  public String probe() {
    StringBuilder text = new StringBuilder();
    int copied = 0;
    for (Question question : open) {
      text.append(includes, copied, question.offset());
      copied = question.offset();
      text.append(
          (question.name().endsWith(")") ? "#if " : "#ifdef ")
              + question.name()
              + "\n#define "
              + question.marker()
              + "\n#endif\n");
    }
    // What these define is a good guess for the questions that are still to come.
    if (wasCutShort) text.append(includeIfThere("<float.h>")).append(includeIfThere("<version>"));
    return text.toString();
  }

  /** The program proves large. Whether to end the run here, and have the answers first. */
  boolean cutsShort() {
    wasCutShort = open.size() >= MANY && answers.mayAskEarly;
    answers.mayAskEarly = false;
    return wasCutShort;
  }

  /** If so, the run's result is incomplete. */
  public boolean wasCutShort() {
    return wasCutShort;
  }

  /** Whether some condition of the program has tested this name. */
  public boolean hasTested(String name) {
    return tested.contains(name);
  }

  List<Question> open() {
    return open;
  }

  /** The program includes a header of which the host reads its own version. */
  void noteInclude(String name) {
    String header = "<" + TokenText.toBytes(name) + ">";
    if (!seen.add(header)) return;
    newDefinitions.values().forEach(this::repeat);
    newDefinitions.clear();
    consulted.clear();
    repeat(includeIfThere(header));
  }

  private static String includeIfThere(String header) {
    return "#if __has_include(" + header + ")\n#include " + header + "\n#endif\n";
  }

  /** The program defines a macro as {@code rest}, or with null removes it. */
  void noteDefinition(String name, @Nullable List<Token> rest, boolean isGuard) {
    settled.add(name);
    // An include guard is no question about the host.
    if (isGuard && !open.isEmpty() && open.getLast().name().equals(name)) {
      open.removeLast();
      return;
    }
    // Feature test macros, such as _FILE_OFFSET_BITS, change what system headers define.
    if (name.charAt(0) != '_' || name.startsWith("__GPUCC")) return;
    if (rest == null || rest.size() <= 1) {
      String definition = rest == null ? "" : "#define " + name + " " + TokenText.join(rest) + "\n";
      newDefinitions.put(name, "#undef " + name + "\n" + definition);
    }
  }

  private void repeat(String lines) {
    includes.append(lines);
    includesHash = includesHash * 1_000_003 + lines.hashCode();
  }

  boolean coversCode() {
    return coversCode;
  }

  /**
   * Has later runs ask about the names in code too, if an error is at one that may be a macro of
   * the host, such as {@code MIN} or {@code EINVAL}. It tells whether another run could do better.
   */
  public boolean extendToCode(List<Diagnostic> diagnostics) {
    for (Diagnostic diagnostic : diagnostics) {
      answers.coversCode |=
          diagnostic.severity().isError()
              && diagnostic.place() instanceof Diagnostic.Place.InSource(Span span)
              && span.point() instanceof Token token
              && looksLikeMacro(token);
    }
    return answers.coversCode && !coversCode;
  }

  static boolean looksLikeMacro(Token token) {
    return token.is(TokenKind.IDENTIFIER)
        && !token.isBundled()
        && Character.isUpperCase(token.text().charAt(0));
  }

  /** Gives a name the meaning that it has on the host, as far as that is known. */
  void consult(Token token, boolean needsValue, MacroExpander expander) {
    String name = token.text();
    Macro own = expander.macros.get(name);
    if (consulted.contains(name)
        || settled.contains(name)
        || (own == null ? isNeverFromHost(name) : !isGuess(name, own, needsValue))) {
      return;
    }
    tested.add(name);
    consulted.add(name);
    String key = name + "@" + includesHash;
    Boolean isDefined = answers.defines(key, name);
    String assumed = own == null ? null : " " + TokenText.join(List.of(own.body));
    if (isDefined != null) {
      assumed = isDefined ? Objects.requireNonNullElse(answers.definition(name), "") : null;
      adopt(name, assumed, token, expander);
    }
    if (!answers.hasAnswered(key) && seen.add(key)) {
      open.add(
          new Question(name, key, "__gpucc_answer_" + seen.size(), assumed, includes.length()));
    }
  }

  /** Whether a test such as {@code __has_builtin(name)} holds on the host, as far as is known. */
  boolean holds(String test, boolean isLikely) {
    Boolean answer = answers.defines(test, test);
    if (answer == null && seen.add(test)) {
      open.add(
          new Question(
              test,
              test,
              "__gpucc_answer_" + seen.size(),
              isLikely ? "" : null,
              includes.length()));
    }
    return answer == null ? isLikely : answer;
  }

  /** Defines a macro of the host, and those that it is made of. */
  private void adopt(String name, @Nullable String definition, Token at, MacroExpander expander) {
    Macro macro =
        definition == null
            ? null
            : Macro.define(
                new Token(TokenKind.IDENTIFIER, name, 0, at), expander.tokenize(definition, at));
    expander.macros.set(name, macro, at);
    if (macro == null) return;
    for (Token part : macro.body) {
      String inner = answers.definition(part.text());
      if (inner != null
          && expander.macros.get(part.text()) == null
          && !settled.contains(part.text())) {
        adopt(part.text(), inner, at, expander);
      }
    }
  }

  private static boolean isNeverFromHost(String name) {
    for (String prefix : NEVER_FROM_HOST) {
      if (name.startsWith(prefix)) return true;
    }
    return WORDS.contains(name);
  }

  /** Whether gpucc's own definition only stands in for that of the host. */
  private static boolean isGuess(String name, Macro own, boolean needsValue) {
    return switch (name) {
      case "__cplusplus" -> needsValue && TokenText.join(List.of(own.body)).equals(AFTER_CXX20);
      case "__GNUC__", "__GNUG__", "__GNUC_MINOR__", "__GNUC_PATCHLEVEL__", "__GLIBC_MINOR__" ->
          needsValue;
      case "__EXCEPTIONS", "__GXX_RTTI" -> true;
      default -> name.startsWith("__cpp_");
    };
  }
}
