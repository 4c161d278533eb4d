package gpucc.frontend.outline;

import gpucc.frontend.lex.Token;
import gpucc.frontend.lex.TokenKind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A token list with its brackets paired. Outside the list, the kind is END_OF_FILE. */
public final class Tokens {
  /** Bounds the search for a closing angle, which keeps long chains of {@code <} linear. */
  private static final int LONGEST_TEMPLATE_ARGUMENTS = 2048;

  private final List<Token> list;
  private final int[] partners;

  public Tokens(List<Token> list) {
    this.list = list;
    this.partners = new int[list.size()];
    Arrays.fill(partners, -1);
    int[] open = new int[list.size()];
    int depth = 0;
    for (int i = 0; i < partners.length; i++) {
      TokenKind kind = list.get(i).kind();
      if (closerOf(kind) != TokenKind.UNKNOWN) {
        open[depth++] = i;
      } else if (depth > 0 && closerOf(list.get(open[depth - 1]).kind()) == kind) {
        depth--;
        partners[i] = open[depth];
        partners[open[depth]] = i;
      }
    }
  }

  private static TokenKind closerOf(TokenKind kind) {
    return switch (kind) {
      case L_PAREN -> TokenKind.R_PAREN;
      case L_BRACKET -> TokenKind.R_BRACKET;
      case L_BRACE -> TokenKind.R_BRACE;
      case PRAGMA -> TokenKind.PRAGMA_END;
      default -> TokenKind.UNKNOWN;
    };
  }

  public int size() {
    return list.size();
  }

  public Range all() {
    return new Range(0, list.size());
  }

  /** In broken code a range may reach past the end, and then the last token stands in. */
  public Token get(int index) {
    return list.get(Math.clamp(index, 0, list.size() - 1));
  }

  public List<Token> slice(Range range) {
    int end = Math.min(range.end(), list.size());
    return range.start() >= end ? List.of() : list.subList(range.start(), end);
  }

  public TokenKind kind(int index) {
    return index >= 0 && index < partners.length ? list.get(index).kind() : TokenKind.END_OF_FILE;
  }

  public boolean is(int index, TokenKind kind) {
    return kind(index) == kind;
  }

  public String text(int index) {
    return is(index, TokenKind.END_OF_FILE) ? "" : list.get(index).text();
  }

  /** The tokens on one line, separated by spaces. */
  public String text(Range range) {
    StringBuilder text = new StringBuilder();
    for (int i = range.start(); i < range.end(); i++) {
      if (i > range.start()) text.append(' ');
      text.append(text(i));
    }
    return text.toString();
  }

  /** The other bracket of a pair, or -1. */
  public int partner(int index) {
    return index >= 0 && index < partners.length ? partners[index] : -1;
  }

  /** The index after a token or, for an opening bracket, after its group. */
  public int after(int index) {
    return Math.max(index, partner(index)) + 1;
  }

  /** The brace that closes the block in which a statement starts at {@code index}. */
  public int blockEnd(int index) {
    int at = index;
    while (at < size() && !is(at, TokenKind.R_BRACE)) at = after(at);
    return at;
  }

  /** The group that opens at {@code index}, with its brackets. */
  public Range group(int index) {
    return new Range(index, after(index));
  }

  /** Like {@link #after}, but also passes what looks like a template's name and arguments. */
  public int afterAngled(int index) {
    boolean angled = is(index, TokenKind.IDENTIFIER) && is(index + 1, TokenKind.LESS);
    return Math.max(after(index), angled ? afterAngles(index + 1, false) : -1);
  }

  /** The index after the {@code >} that closes the {@code <} at {@code open}, or -1. */
  public int afterAngles(int open, boolean allowDefaults) {
    int depth = 1;
    int steps = 0;
    for (int i = open + 1; steps++ < LONGEST_TEMPLATE_ARGUMENTS; i = after(i)) {
      switch (kind(i)) {
        case LESS -> {
          TokenKind before = kind(i - 1);
          if (before == TokenKind.IDENTIFIER || before.isKeyword()) depth++;
        }
        case GREATER -> depth--;
        case GREATER_GREATER -> depth -= 2;
        case EQUAL -> {
          if (!allowDefaults) return -1;
        }
        case SEMICOLON, R_PAREN, R_BRACKET, R_BRACE, END_OF_FILE -> {
          return -1;
        }
        default -> {}
      }
      if (depth <= 0) return i + 1;
    }
    return -1;
  }

  /** The first token of either kind in {@code range} outside all brackets, or the range's end. */
  public int find(Range range, TokenKind one, TokenKind other) {
    int i = range.start();
    while (i < range.end() && !is(i, one) && !is(i, other)) i = afterAngled(i);
    return Math.min(i, range.end());
  }

  /** The non-empty parts of a range between separators that are outside all brackets. */
  public List<Range> split(Range range, TokenKind separator) {
    List<Range> parts = new ArrayList<>();
    for (int start = range.start(); start < range.end(); ) {
      int end = find(new Range(start, range.end()), separator, separator);
      if (end > start) parts.add(new Range(start, end));
      start = end + 1;
    }
    return parts;
  }

  /** The index after the attribute that starts at {@code index}; {@code index} if none does. */
  public int afterAttribute(int index) {
    return switch (kind(index)) {
      case ATTRIBUTE, ALIGNAS -> after(index + 1);
      case L_BRACKET -> is(index + 1, TokenKind.L_BRACKET) ? after(index) : index;
      case PRAGMA -> after(index);
      case IDENTIFIER ->
          text(index).equals("__noinline__") || text(index).equals("__extension__")
              ? index + 1
              : index;
      default -> index;
    };
  }

  public int afterAttributes(int index) {
    int at = index;
    while (afterAttribute(at) > at) at = afterAttribute(at);
    return at;
  }

  /** The index after {@code A<B>::c<D>}; it stops at a {@code ::} that no identifier follows. */
  public int afterQualifiedName(int index) {
    int at = is(index, TokenKind.COLON_COLON) ? index + 1 : index;
    if (!is(at, TokenKind.IDENTIFIER)) return index;
    while (true) {
      at = afterAngled(at);
      int next = is(at + 1, TokenKind.TEMPLATE) ? at + 2 : at + 1;
      if (!is(at, TokenKind.COLON_COLON) || !is(next, TokenKind.IDENTIFIER)) return at;
      at = next;
    }
  }

  /** The identifiers of a qualified name, without those in its template arguments. */
  public List<String> components(Range name) {
    List<String> components = new ArrayList<>();
    for (int i = name.start(); i < name.end(); i = afterAngled(i)) {
      if (is(i, TokenKind.IDENTIFIER)) components.add(text(i));
    }
    return components;
  }
}
