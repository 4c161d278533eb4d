package gpucc.frontend.lex;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import gpucc.frontend.diagnostics.Diagnostics;
import gpucc.frontend.diagnostics.FrontendMessage;
import gpucc.frontend.source.Location;
import gpucc.frontend.source.SourceFile;
import gpucc.frontend.source.Span;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a file into preprocessing tokens. What is no token becomes UNKNOWN, an error only if the
 * parser meets it: skipped groups and stringised arguments may hold anything.
 */
public final class Lexer {
  private static final int MAX_RAW_DELIMITER = 16;
  private static final boolean[] IN_WORD = wordBytes();

  private final SourceFile file;
  private final Spellings spellings;
  private final Diagnostics diagnostics;
  private final SplicedText spliced;
  private final byte[] text;
  private int position;
  private int flags = Token.STARTS_LINE;

  // Offsets below nextSplice differ from the file's by shift.
  private int nextSplice;
  private int shift;

  public Lexer(SourceFile file, Spellings spellings, Diagnostics diagnostics) {
    this.file = file;
    this.spellings = spellings;
    this.diagnostics = diagnostics;
    spliced = new SplicedText(file.bytes());
    text = spliced.bytes;
    int mark = (text[0] & 0xff) << 8 | (text[1] & 0xff);
    if (mark == 0xfffe || mark == 0xfeff) {
      diagnostics.report(Span.of(new Location(file, 0, 0, null)), FrontendMessage.WIDE_ENCODING);
    }
  }

  private static boolean[] wordBytes() {
    boolean[] table = new boolean[256];
    for (int c = 0; c < table.length; c++) {
      table[c] = c >= 0x80 || c == '_' || c == '$' || Character.isLetterOrDigit(c);
    }
    return table;
  }

  /** The next token; END_OF_FILE for ever after the last. */
  public Token next() {
    skipBlanks(true);
    int start = position;
    if (start >= spliced.length) return token(TokenKind.END_OF_FILE, "", start);
    int c = text[start] & 0xff;
    if (isDigit(c) || (c == '.' && isDigit(text[start + 1]))) return number(start);
    if (IN_WORD[c]) return word(start);
    if (c == '"' || c == '\'') return quoted(start);
    return punctuator(start);
  }

  /** The next token of the current line, or null at its end. */
  public @Nullable Token nextInLine() {
    return skipBlanks(false) ? next() : null;
  }

  /** Reads {@code <name>} or {@code "name"}, which have no escapes, if one comes next. */
  public @Nullable Token headerName() {
    if (!skipBlanks(false) || (text[position] != '<' && text[position] != '"')) return null;
    int start = position;
    int close = text[start] == '<' ? '>' : '"';
    int end = start + 1;
    while (text[end] != close && !isLineBreak(text[end])) end++;
    if (text[end] != close) return null;
    position = end + 1;
    return token(TokenKind.STRING, slice(start), start);
  }

  /** Goes on from an offset in the file. */
  public void seek(int offset) {
    position = spliced.fromOriginal(offset);
    nextSplice = 0;
    flags = position == 0 || isLineBreak(text[position - 1]) ? Token.STARTS_LINE : 0;
  }

  /** Where in the file the lexer stands. */
  public int offset() {
    return spliced.toOriginal(position);
  }

  /** Skips white space and comments; false if it stopped at a line break or the end. */
  private boolean skipBlanks(boolean acrossLines) {
    byte[] bytes = text;
    while (position < spliced.length) {
      int c = bytes[position];
      if (c == '/' && bytes[position + 1] == '/') {
        while (!isLineBreak(bytes[position])) position++;
      } else if (c == '/' && bytes[position + 1] == '*') {
        skipBlockComment();
      } else if (c < 0 && isNoBreakSpace(position)) {
        position += 2;
      } else if (c > ' ' || c < 0) {
        return true;
      } else if (isLineBreak(c)) {
        if (!acrossLines) return false;
        flags |= Token.STARTS_LINE;
        position++;
      } else if (c == ' ' || c == '\t' || c == '\f' || c == 0x0b || c == 0) {
        position++;
      } else {
        return true;
      }
      flags |= Token.SPACE_BEFORE;
    }
    return false;
  }

  private void skipBlockComment() {
    for (int i = position + 2; i < spliced.length; i++) {
      if (text[i] == '*' && text[i + 1] == '/') {
        position = i + 2;
        return;
      }
    }
    Span start = Span.of(new Location(file, offset(), 2, null));
    position = spliced.length;
    diagnostics.report(start, FrontendMessage.UNTERMINATED_COMMENT);
  }

  private Token word(int start) {
    byte[] bytes = text;
    int end = start;
    int hash = 0;
    while (IN_WORD[bytes[end] & 0xff] && (bytes[end] > 0 || !isNoBreakSpace(end))) {
      hash = 31 * hash + bytes[end++];
    }
    position = end;
    String word = spellings.of(bytes, start, end, hash);
    if (bytes[end] == '"' || bytes[end] == '\'') {
      switch (word) {
        case "L", "u", "U", "u8" -> {
          return quoted(start);
        }
        case "R", "LR", "uR", "UR", "u8R" -> {
          if (bytes[end] == '"') return rawString(start);
        }
        default -> {}
      }
    }
    return token(TokenKind.IDENTIFIER, word, start);
  }

  private Token number(int start) {
    int end = start + 1;
    while (true) {
      int c = text[end] & 0xff;
      int previous = text[end - 1] | 0x20;
      boolean continues =
          IN_WORD[c]
              || c == '.'
              || ((c == '+' || c == '-') && (previous == 'e' || previous == 'p'))
              || (c == '\'' && IN_WORD[text[end + 1] & 0xff]);
      if (!continues || isNoBreakSpace(end)) break;
      end++;
    }
    position = end;
    return token(TokenKind.NUMBER, slice(start), start);
  }

  /** The position is at the opening quote, after any prefix. */
  private Token quoted(int start) {
    int quote = text[position];
    int end = position + 1;
    while (text[end] != quote) {
      if (isLineBreak(text[end])) {
        position = Math.min(end, spliced.length);
        return token(TokenKind.UNKNOWN, slice(start), start);
      }
      end += text[end] == '\\' && !isLineBreak(text[end + 1]) ? 2 : 1;
    }
    position = end + 1;
    skipUserSuffix();
    return token(quote == '"' ? TokenKind.STRING : TokenKind.CHARACTER, slice(start), start);
  }

  /** A suffix without an underscore stays a token of its own, as in {@code "%"PRId64}. */
  private void skipUserSuffix() {
    if (text[position] != '_' || text[position + 1] == '_') return;
    while (IN_WORD[text[position] & 0xff]) position++;
  }

  private Token rawString(int start) {
    int delimiter = position + 1;
    int open = delimiter;
    while (text[open] != '(' && text[open] > ' ' && open - delimiter < MAX_RAW_DELIMITER) open++;
    if (text[open] != '(') return token(TokenKind.IDENTIFIER, slice(start), start);
    int length = open - delimiter;
    for (int i = open + 1; i + length + 1 < spliced.length; i++) {
      if (text[i] != ')' || text[i + length + 1] != '"') continue;
      if (!Arrays.equals(text, delimiter, open, text, i + 1, i + 1 + length)) continue;
      position = i + length + 2;
      skipUserSuffix();
      // Splices stay in a raw string, and its line breaks are the same however the file was saved.
      String body = file.text(spliced.toOriginal(open), spliced.toOriginal(position - 1) + 1);
      String prefix = new String(text, start, open - start, ISO_8859_1);
      return token(
          TokenKind.STRING, prefix + body.replace("\r\n", "\n").replace('\r', '\n'), start);
    }
    String opening = new String(text, start, open - start, ISO_8859_1);
    position = spliced.length;
    return token(TokenKind.UNKNOWN, opening, start);
  }

  private Token punctuator(int start) {
    int c = text[position++];
    TokenKind kind =
        switch (c) {
          case '(' -> TokenKind.L_PAREN;
          case ')' -> TokenKind.R_PAREN;
          case '[' -> TokenKind.L_BRACKET;
          case ']' -> TokenKind.R_BRACKET;
          case '{' -> TokenKind.L_BRACE;
          case '}' -> TokenKind.R_BRACE;
          case ';' -> TokenKind.SEMICOLON;
          case ',' -> TokenKind.COMMA;
          case '?' -> TokenKind.QUESTION;
          case '~' -> TokenKind.TILDE;
          case ':' ->
              take(':') ? TokenKind.COLON_COLON : take('>') ? TokenKind.R_BRACKET : TokenKind.COLON;
          case '.' ->
              take('*') ? TokenKind.DOT_STAR : take('.', '.') ? TokenKind.ELLIPSIS : TokenKind.DOT;
          case '+' ->
              take('+') ? TokenKind.PLUS_PLUS : orAssign(TokenKind.PLUS, TokenKind.PLUS_EQUAL);
          case '-' -> afterMinus();
          case '*' -> orAssign(TokenKind.STAR, TokenKind.STAR_EQUAL);
          case '/' -> orAssign(TokenKind.SLASH, TokenKind.SLASH_EQUAL);
          case '^' -> orAssign(TokenKind.CARET, TokenKind.CARET_EQUAL);
          case '!' -> orAssign(TokenKind.BANG, TokenKind.BANG_EQUAL);
          case '=' -> orAssign(TokenKind.EQUAL, TokenKind.EQUAL_EQUAL);
          case '&' -> take('&') ? TokenKind.AMP_AMP : orAssign(TokenKind.AMP, TokenKind.AMP_EQUAL);
          case '|' ->
              take('|') ? TokenKind.PIPE_PIPE : orAssign(TokenKind.PIPE, TokenKind.PIPE_EQUAL);
          case '#' -> take('#') ? TokenKind.HASH_HASH : TokenKind.HASH;
          case '%' -> afterPercent();
          case '<' -> afterLess();
          case '>' ->
              take('>')
                  ? orAssign(TokenKind.GREATER_GREATER, TokenKind.GREATER_GREATER_EQUAL)
                  : orAssign(TokenKind.GREATER, TokenKind.GREATER_EQUAL);
          default -> TokenKind.UNKNOWN;
        };
    String usual = kind.spelling();
    return token(kind, usual.length() == position - start ? usual : slice(start), start);
  }

  private TokenKind afterMinus() {
    if (take('>')) return take('*') ? TokenKind.ARROW_STAR : TokenKind.ARROW;
    return take('-') ? TokenKind.MINUS_MINUS : orAssign(TokenKind.MINUS, TokenKind.MINUS_EQUAL);
  }

  private TokenKind afterPercent() {
    if (take('>')) return TokenKind.R_BRACE;
    if (take(':')) return take('%', ':') ? TokenKind.HASH_HASH : TokenKind.HASH;
    return orAssign(TokenKind.PERCENT, TokenKind.PERCENT_EQUAL);
  }

  private TokenKind afterLess() {
    if (take('<')) return orAssign(TokenKind.LESS_LESS, TokenKind.LESS_LESS_EQUAL);
    if (take('%')) return TokenKind.L_BRACE;
    // "<::" opens template arguments, unless it goes on as "<:::" or "<::>".
    int third = text[position + 2];
    boolean opensArguments = text[position + 1] == ':' && third != ':' && third != '>';
    if (!opensArguments && take(':')) return TokenKind.L_BRACKET;
    if (!take('=')) return TokenKind.LESS;
    return take('>') ? TokenKind.SPACESHIP : TokenKind.LESS_EQUAL;
  }

  private TokenKind orAssign(TokenKind plain, TokenKind withEquals) {
    return take('=') ? withEquals : plain;
  }

  private boolean take(char c) {
    if (text[position] != c) return false;
    position++;
    return true;
  }

  private boolean take(char first, char second) {
    if (text[position] != first || text[position + 1] != second) return false;
    position += 2;
    return true;
  }

  private String slice(int start) {
    return new String(text, start, position - start, ISO_8859_1);
  }

  private Token token(TokenKind kind, String spelling, int start) {
    int offset = start + shift;
    int length = position - start;
    if (position >= nextSplice) {
      offset = spliced.toOriginal(start);
      if (length > 0) length = spliced.toOriginal(position - 1) + 1 - offset;
      shift = spliced.toOriginal(position) - position;
      nextSplice = spliced.nextSplice(position);
    }
    Token token = new Token(kind, spelling, flags, file, offset, length, null);
    flags = 0;
    return token;
  }

  /** Code that is pasted from a web page has these between its tokens. */
  private boolean isNoBreakSpace(int at) {
    return text[at] == (byte) 0xc2 && text[at + 1] == (byte) 0xa0;
  }

  private static boolean isDigit(int c) {
    return c >= '0' && c <= '9';
  }

  private static boolean isLineBreak(int c) {
    return c == '\n' || c == '\r';
  }
}
