package gpucc.frontend.preprocess;

import gpucc.frontend.diagnostics.FrontendMessage;
import gpucc.frontend.diagnostics.SyntaxError;
import gpucc.frontend.lex.Token;
import gpucc.frontend.lex.TokenKind;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The macros whose values are computed, such as {@code __LINE__} and {@code __has_include}. */
final class BuiltinMacros {
  static final List<String> NAMES =
      List.of(
          "__FILE__",
          "__FILE_NAME__",
          "__BASE_FILE__",
          "__LINE__",
          "__COUNTER__",
          "__INCLUDE_LEVEL__",
          "__DATE__",
          "__TIME__",
          "_Pragma",
          "__has_include",
          "__has_include_next",
          "__has_attribute",
          "__has_cpp_attribute",
          "__has_builtin",
          "__gpucc_mentions");

  private final MacroExpander expander;
  private final IncludeStack includes;
  private final Pragmas pragmas;
  private final OnDemandHeaders onDemand;
  private final FeatureTests features;
  private int counter;

  BuiltinMacros(
      MacroExpander expander,
      IncludeStack includes,
      Pragmas pragmas,
      OnDemandHeaders onDemand,
      FeatureTests features) {
    this.features = features;
    this.onDemand = onDemand;
    this.expander = expander;
    this.includes = includes;
    this.pragmas = pragmas;
    for (String name : NAMES) expander.defineBuiltin(name);
  }

  /** The replacement, or null if the macro needs an operand and has none. */
  @Nullable List<Token> expand(Token name) {
    return switch (name.text()) {
      case "__FILE__" -> string(name, name.position().file());
      case "__FILE_NAME__" -> {
        String path = name.position().file();
        yield string(name, path.substring(path.lastIndexOf('/') + 1));
      }
      case "__BASE_FILE__" -> string(name, includes.files().get(0).name());
      case "__LINE__" -> number(name, name.position().line());
      case "__COUNTER__" -> number(name, counter++);
      case "__INCLUDE_LEVEL__" -> number(name, includes.depth());
      case "__DATE__" -> string(name, now("MMM ppd yyyy"));
      case "__TIME__" -> string(name, now("HH:mm:ss"));
      default -> {
        List<Token> operand = operand(name);
        yield operand == null ? null : apply(name, operand);
      }
    };
  }

  private List<Token> apply(Token name, List<Token> operand) {

    return switch (name.text()) {
      case "_Pragma" -> pragmas.runOperator(name, expander.expandAll(operand));
      case "__gpucc_mentions" -> number(name, onDemand.isNeeded(operand) ? 1 : 0);
      case "__has_builtin" -> number(name, features.hasBuiltin(name, operand) ? 1 : 0);
      case "__has_attribute", "__has_cpp_attribute" ->
          number(name, features.attributeVersion(name, operand));
      default -> number(name, hasInclude(name, operand) ? 1 : 0);
    };
  }

  private @Nullable List<Token> operand(Token name) {
    Token token = expander.nextUnexpanded();
    if (!token.is(TokenKind.L_PAREN)) {
      expander.push(List.of(token));
      return null;
    }
    List<Token> operand = new ArrayList<>();
    int depth = 0;
    while (true) {
      token = expander.nextUnexpanded();
      if (token.is(TokenKind.END_OF_FILE)) {
        expander.push(List.of(token));
        expander
            .diagnostics()
            .report(name.span(), FrontendMessage.UNTERMINATED_INVOCATION, name.text());
        return null;
      }
      if (token.is(TokenKind.L_PAREN)) depth++;
      if (token.is(TokenKind.R_PAREN) && depth-- == 0) return operand;
      operand.add(token);
    }
  }

  private boolean hasInclude(Token name, List<Token> operand) {
    boolean computed = !operand.isEmpty() && operand.get(0).is(TokenKind.IDENTIFIER);
    try {
      return includes.exists(
          IncludeStack.request(name, computed ? expander.expandAll(operand) : operand));
    } catch (SyntaxError e) {
      expander.diagnostics().report(e.diagnostic());
      return false;
    }
  }

  private static String now(String pattern) {
    String epoch = System.getenv("SOURCE_DATE_EPOCH");
    ZonedDateTime time =
        epoch != null && epoch.matches("[0-9]{1,11}")
            ? Instant.ofEpochSecond(Long.parseLong(epoch)).atZone(ZoneOffset.UTC)
            : ZonedDateTime.now(ZoneId.systemDefault());
    return DateTimeFormatter.ofPattern(pattern, Locale.US).format(time);
  }

  private static List<Token> string(Token at, String text) {
    return single(new Token(TokenKind.STRING, TokenText.quote(text), 0, at));
  }

  private static List<Token> number(Token at, int value) {
    return single(new Token(TokenKind.NUMBER, Integer.toString(value), 0, at));
  }

  private static List<Token> single(Token token) {
    return new ArrayList<>(List.of(token));
  }
}
