package gpucc.frontend.preprocess;

import gpucc.frontend.diagnostics.FrontendMessage;
import gpucc.frontend.diagnostics.SyntaxError;
import gpucc.frontend.lex.Token;
import gpucc.frontend.lex.TokenKind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A macro's definition, and whether it is being expanded now. */
final class Macro {
  static final int NO_PARAMETER = -1;
  static final int VA_OPT = -2;

  final Token name;
  final boolean isFunctionLike;
  final boolean isVariadic;
  final int parameterCount;
  private final List<String> parameters;
  final Token[] body;

  /** For each token of the body, the index of the parameter that it names. */
  final int[] parameterAt;

  /** Whether the body has no parameters and no {@code ##}, so that expanding is copying. */
  final boolean isPlain;

  boolean expanding;

  private Macro(
      Token name, boolean isFunctionLike, boolean isVariadic, List<String> names, Token[] body) {
    this.name = name;
    this.isFunctionLike = isFunctionLike;
    this.isVariadic = isVariadic;
    this.parameterCount = names.size();
    this.parameters = names;
    this.body = body;
    parameterAt = new int[body.length];
    Arrays.fill(parameterAt, NO_PARAMETER);
    boolean plain = true;
    for (int i = 0; i < body.length; i++) {
      if (isFunctionLike && body[i].is(TokenKind.IDENTIFIER)) {
        String word = body[i].text();
        parameterAt[i] = isVariadic && word.equals("__VA_OPT__") ? VA_OPT : names.indexOf(word);
      }
      plain &= parameterAt[i] == NO_PARAMETER && !body[i].is(TokenKind.HASH_HASH);
    }
    isPlain = plain;
  }

  /** Reads what follows the name in a {@code #define}; throws SyntaxError if it is malformed. */
  static Macro define(Token name, List<Token> line) {
    boolean isFunctionLike =
        !line.isEmpty()
            && line.get(0).is(TokenKind.L_PAREN)
            && !line.get(0).has(Token.SPACE_BEFORE);
    List<String> names = new ArrayList<>();
    boolean isVariadic = false;
    int i = 0;
    if (isFunctionLike) {
      boolean more = !isAt(line, 1, TokenKind.R_PAREN);
      i = 1;
      while (more) {
        boolean named = isAt(line, i, TokenKind.IDENTIFIER);
        String parameter = named ? line.get(i++).text() : "__VA_ARGS__";
        isVariadic = isAt(line, i, TokenKind.ELLIPSIS);
        if ((!named && !isVariadic) || names.contains(parameter)) throw badParameters(line, i);
        names.add(parameter);
        if (isVariadic) i++;
        more = !isVariadic && isAt(line, i, TokenKind.COMMA);
        if (more) i++;
      }
      if (!isAt(line, i++, TokenKind.R_PAREN)) throw badParameters(line, i - 1);
    }
    Token[] body = new Token[line.size() - i];
    for (int k = 0; k < body.length; k++) body[k] = line.get(i + k);
    Macro macro = new Macro(name, isFunctionLike, isVariadic, names, body);
    if (isFunctionLike || !macro.isPlain) macro.check(0, body.length);
    return macro;
  }

  private static boolean isAt(List<Token> line, int index, TokenKind kind) {
    return index < line.size() && line.get(index).is(kind);
  }

  private static SyntaxError badParameters(List<Token> line, int index) {
    Token at = line.get(Math.min(index, line.size() - 1));
    return new SyntaxError(at.span(), FrontendMessage.INVALID_MACRO_PARAMETERS);
  }

  private void check(int start, int end) {
    for (int i = start; i < end; i++) {
      Token token = body[i];
      if (token.is(TokenKind.HASH_HASH) && (i == start || i == end - 1)) {
        throw new SyntaxError(token.span(), FrontendMessage.PASTE_AT_EDGE);
      }
      if (isStringizer(i) && (i == end - 1 || parameterAt[i + 1] == NO_PARAMETER)) {
        throw new SyntaxError(token.span(), FrontendMessage.STRINGIZE_NEEDS_PARAMETER);
      }
      if (parameterAt[i] == VA_OPT) {
        if (start > 0) throw new SyntaxError(token.span(), FrontendMessage.INVALID_VA_OPT);
        int close = optionalEnd(i);
        check(i + 2, close);
        i = close;
      }
    }
  }

  /** The line that defines it. */
  String directive() {
    String list =
        String.join(",", parameters).replace("__VA_ARGS__", "") + (isVariadic ? "..." : "");
    return "#define "
        + name.text()
        + (isFunctionLike ? "(" + list + ") " : " ")
        + TokenText.join(List.of(body))
        + "\n";
  }

  /** nvcc preprocesses twice, and so accepts {@code #define UNROLL #pragma unroll}. */
  boolean isPragma() {
    return isPlain
        && body.length > 2
        && body[0].is(TokenKind.HASH)
        && body[1].text().equals("pragma");
  }

  boolean isStringizer(int index) {
    return isFunctionLike && body[index].is(TokenKind.HASH);
  }

  /** The index of the parenthesis that closes the {@code __VA_OPT__} at an index. */
  int optionalEnd(int index) {
    int depth = 0;
    for (int i = index + 1; i < body.length; i++) {
      if (body[i].is(TokenKind.L_PAREN)) depth++;
      else if (depth == 0) {
        break;
      } else if (body[i].is(TokenKind.R_PAREN) && --depth == 0) {
        return i;
      }
    }
    throw new SyntaxError(body[index].span(), FrontendMessage.INVALID_VA_OPT);
  }
}
