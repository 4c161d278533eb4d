package gpucc.frontend.lex;

import gpucc.frontend.source.Location;
import gpucc.frontend.source.SourceFile;
import gpucc.frontend.source.Span;
import org.jspecify.annotations.Nullable;

/** A token, which is also its own location. Its text has one char for each byte of the source. */
public final class Token extends Location {
  /** Flag: white space or a comment comes before it. */
  public static final int SPACE_BEFORE = 1;

  /** Flag: it is the first token of its line. */
  public static final int STARTS_LINE = 2;

  /** Flag: it names a macro, but was met inside that macro's own expansion. */
  public static final int NEVER_EXPAND = 4;

  private TokenKind kind;
  private final String text;
  private final int flags;
  private int index = -1;

  public Token(
      TokenKind kind,
      String text,
      int flags,
      SourceFile file,
      int offset,
      int length,
      @Nullable Expansion expansion) {
    super(file, offset, length, expansion);
    this.kind = kind;
    this.text = text;
    this.flags = flags;
  }

  /** A token that stands where {@code at} does. */
  public Token(TokenKind kind, String text, int flags, Location at) {
    this(kind, text, flags, at.file(), at.offset(), at.length(), at.expansion());
  }

  public TokenKind kind() {
    return kind;
  }

  public boolean is(TokenKind other) {
    return kind == other;
  }

  public String text() {
    return text;
  }

  public int flags() {
    return flags;
  }

  public boolean has(int flag) {
    return (flags & flag) != 0;
  }

  /** The place in the preprocessor's output. */
  public int index() {
    return index;
  }

  public Span span() {
    return Span.of(this);
  }

  /** The token at a place in the output, with its final kind; a copy if it has a place already. */
  public Token placed(int place, TokenKind finalKind) {
    Token token = index < 0 ? this : new Token(kind, text, flags, this);
    token.index = place;
    token.kind = finalKind;
    return token;
  }

  @Override
  public String toString() {
    return text;
  }
}
