package gpucc.frontend.parse;

import gpucc.frontend.lex.TokenKind;
import java.util.BitSet;
import org.antlr.v4.runtime.CommonToken;
import org.antlr.v4.runtime.RuleContext;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.TokenSource;
import org.antlr.v4.runtime.TokenStream;
import org.antlr.v4.runtime.misc.Interval;

/** A place in a {@link TokenArray}. ANTLR sees token types through it, and never any token. */
final class Cursor implements TokenStream {
  private static final Token NO_TOKEN = new CommonToken(Token.INVALID_TYPE);

  final ParsedFile file;
  final TokenArray tokens;
  final Scopes scopes;
  int position;

  /** Whether Sema will see what is read, and so can settle what the parser doubts. */
  boolean keepsDoubts = true;

  /** The tokens at which Sema has found the parser's guess wrong. */
  final BitSet reversed = new BitSet(0);

  Cursor(ParsedFile file, int position, Scope scope) {
    this.file = file;
    this.tokens = file.tokens;
    this.scopes = new Scopes(scope);
    this.position = position;
  }

  /** The grammar numbers its tokens in the order of their kinds. */
  static int typeOf(TokenKind kind) {
    return kind.ordinal() + Token.MIN_USER_TOKEN_TYPE;
  }

  @Override
  public int LA(int ahead) {
    return typeOf(tokens.kind(position + ahead - 1));
  }

  @Override
  public Token LT(int ahead) {
    return NO_TOKEN;
  }

  @Override
  public Token get(int index) {
    return NO_TOKEN;
  }

  @Override
  public void consume() {
    position++;
  }

  @Override
  public int index() {
    return position;
  }

  @Override
  public void seek(int index) {
    position = index;
  }

  @Override
  public int size() {
    return tokens.size();
  }

  @Override
  public int mark() {
    return -1;
  }

  @Override
  public void release(int marker) {}

  @Override
  public String getSourceName() {
    return UNKNOWN_SOURCE_NAME;
  }

  @Override
  public TokenSource getTokenSource() {
    throw new UnsupportedOperationException();
  }

  @Override
  public String getText() {
    return "";
  }

  @Override
  public String getText(Interval interval) {
    return "";
  }

  @Override
  public String getText(RuleContext context) {
    return "";
  }

  @Override
  public String getText(Token start, Token stop) {
    return "";
  }
}
