package gpucc.frontend.preprocess;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import gpucc.frontend.lex.Token;
import gpucc.frontend.lex.TokenKind;
import gpucc.frontend.source.Position;
import gpucc.frontend.source.SourceFile;
import java.util.List;

/** Prints tokens on their source lines, so that reading the text again gives the same tokens. */
final class TokenPrinter {
  private static final int MAX_BLANK_LINES = 8;
  private static final String NEVER_JOIN = "()[]{},;?~";

  private final StringBuilder out = new StringBuilder();
  private String file = "";
  private int line;
  private final boolean hasMarkers;

  TokenPrinter(boolean hasMarkers) {
    this.hasMarkers = hasMarkers;
  }

  byte[] print(List<Token> tokens, List<SourceFile> files) {
    // ccache learns the headers from the markers, so even one that only defines macros needs one.
    for (SourceFile read : files) moveTo(new Position(read.name(), 1, 1));
    Token previous = tokens.get(0);
    boolean inPragma = false;
    for (Token token : tokens) {
      if (token.is(TokenKind.END_OF_FILE)) break;
      if (token.is(TokenKind.PRAGMA)) endLine();
      if (!inPragma) moveTo(token.position());
      if (token.is(TokenKind.PRAGMA)) {
        out.append("#pragma ").append(token.text());
        inPragma = true;
      } else if (token.is(TokenKind.PRAGMA_END)) {
        endLine();
        inPragma = false;
      } else {
        if (atLineStart()) out.repeat(' ', Math.min(token.position().column() - 1, 80));
        else if (token.has(Token.SPACE_BEFORE) || mightJoin(previous, token)) {
          out.append(' ');
        }
        out.append(token.text());
        line += (int) token.text().chars().filter(c -> c == '\n').count();
      }
      previous = token;
    }
    endLine();
    return out.toString().getBytes(ISO_8859_1);
  }

  private static boolean mightJoin(Token left, Token right) {
    if (left.file().equals(right.file())
        && left.offset() + left.length() == right.offset()
        && left.length() == left.text().length()
        && right.length() == right.text().length()
        && left.expansion() == null
        && right.expansion() == null) {
      return false;
    }
    return !NEVER_JOIN.contains(left.text()) && !NEVER_JOIN.contains(right.text());
  }

  private void moveTo(Position position) {
    int ahead = position.line() - line;
    boolean sameFile = position.file().equals(file);
    // A macro's tokens point back at its name, after arguments from later lines.
    if (sameFile && ahead <= 0 && (ahead == 0 || !atLineStart())) return;
    if (sameFile && ahead > 0 && ahead <= MAX_BLANK_LINES) {
      out.repeat('\n', ahead);
    } else {
      endLine();
      file = position.file();
      if (hasMarkers) out.append("# " + position.line() + " " + TokenText.quote(file) + "\n");
    }
    line = position.line();
  }

  private void endLine() {
    if (atLineStart()) return;
    out.append('\n');
    line++;
  }

  private boolean atLineStart() {
    return out.isEmpty() || out.charAt(out.length() - 1) == '\n';
  }
}
