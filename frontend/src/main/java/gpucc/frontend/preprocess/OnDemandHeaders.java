package gpucc.frontend.preprocess;

import gpucc.frontend.lex.Token;
import gpucc.frontend.lex.TokenKind;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Bundled headers that are read only if the program mentions one of their names, whether it
 * includes them or not. They are announced by {@code #pragma gpucc on_demand <header> names}, where
 * a name is {@code word}, {@code prefix*} or {@code std::word}. Such a header is read after the
 * program, so the program cannot use its macros, and it can ask {@code #if
 * __gpucc_mentions(names)}.
 */
final class OnDemandHeaders {
  private record Offer(String header, List<Token> names) {}

  private static final String BUILTIN = "__builtin_";

  private final List<Offer> offers = new ArrayList<>();
  private int nextOffer;
  private final Set<String> mentioned = new HashSet<>();
  private final TreeSet<String> sorted = new TreeSet<>();
  private final TreeSet<String> mentionedInStd = new TreeSet<>();

  /** Takes the tokens after {@code on_demand}. */
  void offer(Token pragma, List<Token> line) {
    int end = 0;
    while (end < line.size() && !line.get(end).is(TokenKind.GREATER)) end++;
    String header =
        IncludeStack.request(pragma, line.subList(0, Math.min(end + 1, line.size()))).name();
    offers.add(new Offer(header, line.subList(end + 1, line.size())));
  }

  /** Notes the names among the program's own tokens. */
  void notice(List<Token> program) {
    for (int i = 0; i < program.size(); i++) {
      Token token = program.get(i);
      if (token.kind() != TokenKind.IDENTIFIER) continue;
      mention(token.text());
      if (isInStd(program, i)) mentionedInStd.add(token.text());
    }
  }

  /** A builtin such as {@code __builtin_sinf} calls the library's function. */
  private void mention(String name) {
    if (!mentioned.add(name)) return;
    sorted.add(name);
    if (name.startsWith(BUILTIN)) mention(name.substring(BUILTIN.length()));
  }

  /** The next header that the program needs. */
  @Nullable String next() {
    while (nextOffer < offers.size()) {
      Offer offer = offers.get(nextOffer++);
      if (isNeeded(offer.names)) return offer.header;
    }
    return null;
  }

  /** The whole names that the headers outside {@code std} offer. */
  List<String> offeredNames() {
    List<String> words = new ArrayList<>();
    for (Offer offer : offers) {
      List<Token> names = offer.names;
      for (int i = 0; i < names.size(); i++) {
        boolean isWhole = i + 1 == names.size() || names.get(i + 1).is(TokenKind.IDENTIFIER);
        if (isWhole
            && names.get(i).is(TokenKind.IDENTIFIER)
            && !isInStd(names, i)
            && offer.header.startsWith("gpucc/")) {
          words.add(names.get(i).text());
        }
      }
    }
    return words;
  }

  /** Whether the program, once read, mentions one of these names. */
  boolean isNeeded(List<Token> names) {
    for (int i = 0; i < names.size(); i++) {
      if (!names.get(i).is(TokenKind.IDENTIFIER)) continue;
      String name = names.get(i).text();
      TokenKind after = i + 1 < names.size() ? names.get(i + 1).kind() : TokenKind.END_OF_FILE;
      boolean inStd = isInStd(names, i);
      if (after == TokenKind.STAR) {
        String word = (inStd ? mentionedInStd : sorted).ceiling(name);
        if (word != null && word.startsWith(name)) return true;
      } else if (after != TokenKind.COLON_COLON) {
        if ((inStd ? mentionedInStd : mentioned).contains(name)) return true;
      }
    }
    return false;
  }

  private static boolean isInStd(List<Token> tokens, int index) {
    return index >= 2
        && tokens.get(index - 1).is(TokenKind.COLON_COLON)
        && tokens.get(index - 2).text().equals("std");
  }
}
