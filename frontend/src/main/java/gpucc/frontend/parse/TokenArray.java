package gpucc.frontend.parse;

import gpucc.frontend.Limits;
import gpucc.frontend.diagnostics.Diagnostics;
import gpucc.frontend.diagnostics.FrontendMessage;
import gpucc.frontend.lex.Token;
import gpucc.frontend.lex.TokenKind;
import gpucc.frontend.source.Span;
import java.util.ArrayList;
import java.util.List;

/**
 * The tokens as the grammar sees them: {@code >>} split in two, brackets paired, and of the pragmas
 * only those before loops. Indexes past the end read as END_OF_FILE.
 */
final class TokenArray {
  private final List<Token> source;
  private final Token[] tokens;
  private final TokenKind[] kinds;
  private final int[] partners;
  private final short[] depths;
  private final PackPragmas packs;
  private final List<Integer> templateKeywords = new ArrayList<>();
  private int size;

  TokenArray(List<Token> source, Diagnostics diagnostics) {
    this.source = source;
    packs = new PackPragmas(diagnostics);
    Token[] all = source.toArray(new Token[0]);
    int capacity = all.length;
    for (Token token : all) {
      if (token.kind() == TokenKind.GREATER_GREATER) capacity++;
    }
    tokens = new Token[capacity];
    kinds = new TokenKind[capacity];
    partners = new int[capacity];
    depths = new short[capacity];
    fill(all, diagnostics);
  }

  private void fill(Token[] all, Diagnostics diagnostics) {
    int[] open = new int[Limits.NESTING];
    int depth = 0;
    int next = 0;
    while (next < all.length) {
      Token token = all[next++];
      TokenKind kind = token.kind();
      switch (kind) {
        case L_PAREN, L_BRACKET, L_BRACE -> {
          if (depth == open.length) {
            diagnostics.report(token.span(), FrontendMessage.NESTING_TOO_DEEP, Limits.NESTING);
          }
          append(token, kind, depth);
          open[depth++] = size - 1;
          continue;
        }
        case R_PAREN -> depth = close(open, depth, TokenKind.L_PAREN);
        case R_BRACKET -> depth = close(open, depth, TokenKind.L_BRACKET);
        case R_BRACE -> depth = close(open, depth, TokenKind.L_BRACE);
        case TEMPLATE -> templateKeywords.add(size);
        case GREATER_GREATER -> {
          kind = TokenKind.GREATER;
          append(token, kind, depth);
        }
        case PRAGMA -> {
          int end = pragmaEnd(all, next);
          if (token.text().equals("pack")) packs.add(size, source.subList(next - 1, end));
          if (!isLoopHint(token) || !precedesLoop(all, end)) {
            next = Math.min(end + 1, all.length - 1);
            continue;
          }
        }
        default -> {}
      }
      append(token, kind, depth);
    }
  }

  private void append(Token token, TokenKind kind, int depth) {
    tokens[size] = token;
    kinds[size] = kind;
    depths[size++] = (short) depth;
  }

  /** Pairs the next token with its opener. A brace also ends what is still open inside it. */
  private int close(int[] open, int depth, TokenKind opener) {
    for (int level = depth - 1; level >= 0; level--) {
      if (kinds[open[level]] == opener) {
        partners[open[level]] = size;
        partners[size] = open[level];
        return level;
      }
      if (kinds[open[level]] == TokenKind.L_BRACE) break;
    }
    return depth;
  }

  private static int pragmaEnd(Token[] all, int from) {
    int end = from;
    while (end < all.length - 1 && !all[end].is(TokenKind.PRAGMA_END)) end++;
    return end;
  }

  private static boolean isLoopHint(Token pragma) {
    return pragma.text().equals("unroll") || pragma.text().equals("nounroll");
  }

  /** Of several hints in a row, only the last one counts. */
  private static boolean precedesLoop(Token[] all, int pragmaEnd) {
    int next = pragmaEnd + 1;
    while (next < all.length && all[next].is(TokenKind.PRAGMA) && !isLoopHint(all[next])) {
      next = pragmaEnd(all, next) + 1;
    }
    TokenKind kind = all[Math.min(next, all.length - 1)].kind();
    return kind == TokenKind.FOR || kind == TokenKind.WHILE || kind == TokenKind.DO;
  }

  int size() {
    return size;
  }

  Token token(int index) {
    return tokens[index < size ? index : size - 1];
  }

  String text(int index) {
    return token(index).text();
  }

  TokenKind kind(int index) {
    return index < size ? kinds[index] : TokenKind.END_OF_FILE;
  }

  boolean is(int index, TokenKind kind) {
    return kind(index) == kind;
  }

  /** Whether this is the second {@code >} of a {@code >>}. */
  boolean isSecondHalf(int index) {
    return index > 0 && index < size && tokens[index].equals(tokens[index - 1]);
  }

  /** How many brackets enclose a token. */
  int depth(int index) {
    return index < size ? depths[index] : 0;
  }

  /** The index after a token, or after its closing bracket if it opens one that is closed. */
  int after(int index) {
    return index < size && partners[index] > index ? partners[index] + 1 : index + 1;
  }

  /** Whether the token closes a bracket, or ends the file. */
  boolean closes(int index) {
    TokenKind kind = kind(index);
    return kind == TokenKind.R_PAREN
        || kind == TokenKind.R_BRACKET
        || kind == TokenKind.R_BRACE
        || kind == TokenKind.END_OF_FILE;
  }

  /** The index after any attributes. */
  int afterAttributes(int index) {
    int next = index;
    while (isAttribute(next)) next = after(is(next, TokenKind.L_BRACKET) ? next : next + 1);
    return next;
  }

  boolean isAttribute(int index) {
    TokenKind kind = kind(index);
    return kind == TokenKind.ATTRIBUTE
        || kind == TokenKind.ALIGNAS
        || (kind == TokenKind.L_BRACKET && is(index + 1, TokenKind.L_BRACKET));
  }

  /** The indexes of the keyword {@code template}. */
  List<Integer> templateKeywords() {
    return templateKeywords;
  }

  /** The value of {@code #pragma pack} at a token, or 0. */
  int packAt(int index) {
    return packs.at(index);
  }

  /** The span of the tokens from {@code start} up to {@code end}, which is at least one. */
  Span span(int start, int end) {
    return Span.of(token(start), token(Math.max(start, end - 1)));
  }

  /** The preprocessor's tokens for a range. */
  List<Token> slice(int start, int end) {
    return source.subList(token(start).index(), token(Math.max(start, end - 1)).index() + 1);
  }
}
