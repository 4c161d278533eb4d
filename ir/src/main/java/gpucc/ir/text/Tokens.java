package gpucc.ir.text;

import gpucc.ir.CompileException;
import gpucc.ir.Location;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The tokens of a file of LLVM text, with a cursor that can be moved freely. */
final class Tokens {
  enum Kind {
    /** A keyword, a number or a punctuation mark. */
    WORD,
    LOCAL,
    GLOBAL,
    COMDAT,
    /** {@code !name} or {@code !7}; a lone {@code !} has empty text. */
    METADATA,
    /** {@code #7}. */
    GROUP,
    STRING,
    LABEL,
    END
  }

  /** The text has no sigil, quotes or escapes. */
  record Token(Kind kind, String text, int line, int column) {
    boolean is(String word) {
      return kind == Kind.WORD && text.equals(word);
    }
  }

  private final String file;
  private final String source;
  private final List<Token> tokens = new ArrayList<>();
  private final Map<Integer, Location> origins = new HashMap<>();
  private String originFile = "";
  private int offset;
  private int line = 1;
  private int lineStart;
  int position;

  Tokens(String source, String file) {
    this.file = file;
    this.source = source;
    if (source.startsWith("\uFEFF")) offset = 1;
    if (source.startsWith("\u00EF\u00BB\u00BF")) offset = 3;
    lineStart = offset;
    while (offset < source.length()) scan();
    tokens.add(new Token(Kind.END, "", line, offset - lineStart + 1));
  }

  private void scan() {
    char c = source.charAt(offset);
    if (c == ';') {
      if (source.startsWith(Spelling.LOCATION, offset)) readLocation();
      while (offset < source.length() && source.charAt(offset) != '\n') offset++;
      return;
    }
    if (c <= ' ') {
      offset++;
      if (c == '\n') {
        line++;
        lineStart = offset;
      }
      return;
    }
    int column = offset - lineStart + 1;
    Kind kind =
        switch (c) {
          case '%' -> Kind.LOCAL;
          case '@' -> Kind.GLOBAL;
          case '$' -> Kind.COMDAT;
          case '!' -> Kind.METADATA;
          case '#' -> Kind.GROUP;
          case '"' -> Kind.STRING;
          default -> Kind.WORD;
        };
    boolean hasSigil = kind != Kind.WORD && kind != Kind.STRING;
    if (hasSigil) offset++;
    String text = at('"') && kind != Kind.METADATA ? quoted(column) : bare();
    if (!hasSigil && !text.isEmpty() && at(':')) {
      offset++;
      kind = Kind.LABEL;
    } else if (kind == Kind.WORD && text.isEmpty()) {
      text = String.valueOf(source.charAt(offset++));
    }
    tokens.add(new Token(kind, text, line, column));
  }

  private void readLocation() {
    offset += Spelling.LOCATION.length();
    int[] numbers = new int[2];
    for (int n = 0; n < numbers.length; n++) {
      for (char digit : bare().toCharArray()) {
        if (!Character.isDigit(digit)) return;
        numbers[n] = numbers[n] * 10 + digit - '0';
      }
      if (at(' ')) offset++;
    }
    if (at('"')) {
      originFile =
          new String(
              quoted(offset - lineStart + 1).getBytes(StandardCharsets.ISO_8859_1),
              StandardCharsets.UTF_8);
    }
    if (numbers[0] > 0) origins.put(line + 1, new Location(originFile, numbers[0], numbers[1]));
  }

  private boolean at(char c) {
    return offset < source.length() && source.charAt(offset) == c;
  }

  private String bare() {
    int start = offset;
    while (offset < source.length()
        && (Spelling.isNameCharacter(source.charAt(offset)) || at('+'))) {
      offset++;
    }
    return source.substring(start, offset);
  }

  private String quoted(int column) {
    StringBuilder text = new StringBuilder();
    for (offset++; !at('"'); offset++) {
      if (offset + 1 >= source.length() || at('\n')) {
        throw new CompileException(new Location(file, line, column), "missing closing '\"'");
      }
      char c = source.charAt(offset);
      if (c == '\\' && source.charAt(offset + 1) == '\\') {
        offset++;
      } else if (c == '\\' && offset + 2 < source.length()) {
        int high = Character.digit(source.charAt(offset + 1), 16);
        int low = Character.digit(source.charAt(offset + 2), 16);
        if (high >= 0 && low >= 0) {
          c = (char) (high * 16 + low);
          offset += 2;
        }
      }
      text.append(c);
    }
    offset++;
    return text.toString();
  }

  Token peek() {
    return peek(0);
  }

  Token peek(int distance) {
    return tokens.get(Math.min(position + distance, tokens.size() - 1));
  }

  boolean at(Kind kind) {
    return peek().kind() == kind;
  }

  Token next() {
    if (at(Kind.END)) throw error("unexpected end of file");
    return tokens.get(position++);
  }

  boolean accept(String word) {
    boolean found = peek().is(word);
    if (found) position++;
    return found;
  }

  void expect(String word) {
    if (!accept(word)) throw error("expected '" + word + "'");
  }

  String expect(Kind kind, String what) {
    if (!at(kind)) throw error("expected " + what);
    return next().text();
  }

  long number() {
    try {
      long value = Long.parseLong(at(Kind.WORD) ? peek().text() : "");
      position++;
      return value;
    } catch (NumberFormatException e) {
      throw error("expected a number");
    }
  }

  /** A number from 0 to {@code limit}. */
  int number(int limit) {
    Token token = peek();
    long value = number();
    if (value < 0 || value > limit) throw error(token, "number out of range");
    return (int) value;
  }

  int alignment() {
    Token token = peek();
    int bytes = number(1 << 30);
    if (Integer.bitCount(bytes) != 1) throw error(token, "alignment is not a power of two");
    return bytes;
  }

  /** Whether the next token is on the line of the previous one. */
  boolean lineContinues() {
    return !at(Kind.END) && peek().line() == tokens.get(position - 1).line();
  }

  /** Skips a token, or all up to the partner of an opening bracket. */
  void skipBalanced() {
    int depth = 0;
    do {
      Token token = next();
      if (token.is("(") || token.is("{") || token.is("[")) {
        depth++;
      } else if (token.is(")") || token.is("}") || token.is("]")) {
        depth--;
      }
    } while (depth > 0);
  }

  void skipLine() {
    while (lineContinues()) skipBalanced();
  }

  /** Where the code at a token comes from: this file, unless the text records another source. */
  Location location(Token token) {
    if (origins.isEmpty()) return new Location(file, token.line(), token.column());
    return origins.getOrDefault(token.line(), Location.UNKNOWN);
  }

  CompileException error(String message) {
    return error(peek(), message);
  }

  CompileException error(Token token, String message) {
    return new CompileException(new Location(file, token.line(), token.column()), message);
  }
}
