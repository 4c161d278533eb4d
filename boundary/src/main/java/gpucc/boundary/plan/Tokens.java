package gpucc.boundary.plan;

import gpucc.frontend.lex.Token;
import gpucc.frontend.lex.TokenKind;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;

/** A file's tokens by index. Outside the list, the kind is END_OF_FILE. */
public final class Tokens {
  private static final Set<String> CUDA_ATTRIBUTES =
      Set.of("global", "device", "host", "shared", "constant", "managed");

  private final List<Token> list;

  public Tokens(List<Token> list) {
    this.list = list;
  }

  public int size() {
    return list.size();
  }

  public Token get(int index) {
    return list.get(index);
  }

  public List<Token> slice(Range range) {
    return list.subList(range.start(), range.end());
  }

  public TokenKind kind(int index) {
    return index >= 0 && index < list.size() ? list.get(index).kind() : TokenKind.END_OF_FILE;
  }

  public boolean is(int index, TokenKind kind) {
    return kind(index) == kind;
  }

  public String text(int index) {
    return is(index, TokenKind.END_OF_FILE) ? "" : list.get(index).text();
  }

  /** The tokens on one line, separated by spaces. */
  public String text(Range range) {
    StringJoiner text = new StringJoiner(" ");
    for (int i = range.start(); i < range.end(); i++) text.add(text(i));
    return text.toString();
  }

  /** The index after the attribute that starts at {@code index}; {@code index} if none does. */
  public int afterAttribute(int index) {
    boolean isStandard = is(index, TokenKind.L_BRACKET) && is(index + 1, TokenKind.L_BRACKET);
    if (!isStandard && !is(index, TokenKind.ATTRIBUTE)) return index;
    int at = isStandard ? index : index + 1;
    int depth = 0;
    do {
      switch (kind(at++)) {
        case L_PAREN, L_BRACKET -> depth++;
        case R_PAREN, R_BRACKET -> depth--;
        default -> {}
      }
    } while (depth > 0 && at < size());
    return at;
  }

  public int afterAttributes(int index) {
    int at = index;
    for (int next = afterAttribute(at); next > at; next = afterAttribute(at)) at = next;
    return at;
  }

  /** Whether {@code __attribute__((device))}, or the like, starts at {@code index}. */
  public boolean isCudaAttribute(int index) {
    return is(index, TokenKind.ATTRIBUTE) && CUDA_ATTRIBUTES.contains(text(index + 3));
  }

  /** This and its kin spare the parser the bodies that cannot hold what is sought. */
  public boolean hasCudaAttribute(Range range) {
    for (int i = range.start(); i < range.end(); i++) {
      if (isCudaAttribute(i)) return true;
    }
    return false;
  }

  public boolean mayLaunch(Range range) {
    for (int i = range.start(); i < range.end(); i++) {
      if (is(i, TokenKind.LESS_LESS) && is(i + 1, TokenKind.LESS)) return true;
    }
    return false;
  }

  public boolean mentions(Range range, Set<String> words) {
    for (int i = range.start(); i < range.end(); i++) {
      if (words.contains(text(i))) return true;
    }
    return false;
  }
}
