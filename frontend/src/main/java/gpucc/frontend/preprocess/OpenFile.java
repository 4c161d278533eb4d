package gpucc.frontend.preprocess;

import gpucc.frontend.lex.Lexer;
import gpucc.frontend.lex.Token;
import gpucc.frontend.source.SourceFile;
import gpucc.frontend.source.Span;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A file on the include stack, with its open conditionals. */
final class OpenFile {
  /** An {@code #if} whose {@code #endif} is still to come. */
  static final class Conditional {
    final Token start;
    boolean taken;
    boolean inElse;

    Conditional(Token start) {
      this.start = start;
    }
  }

  final SourceFile source;
  final HeaderSearch.Header header;
  final Lexer lexer;

  /** The program's own {@code #include} that led here, if any did. */
  @Nullable Span requestedAt;

  final Deque<Conditional> conditionals = new ArrayDeque<>();

  /** The macro of a leading {@code #ifndef}, as long as it may still enclose the whole file. */
  @Nullable String guard;

  /** How many tokens and directives were met outside every conditional. */
  int unguarded;

  OpenFile(SourceFile source, HeaderSearch.Header header, Lexer lexer) {
    this.source = source;
    this.header = header;
    this.lexer = lexer;
  }

  boolean isInstalled() {
    return header.origin() == HeaderSearch.Origin.INSTALLED;
  }

  void skipLine() {
    Token token = lexer.nextInLine();
    while (token != null) token = lexer.nextInLine();
  }

  List<Token> restOfLine() {
    List<Token> line = new ArrayList<>();
    for (Token token = lexer.nextInLine(); token != null; token = lexer.nextInLine()) {
      line.add(token);
    }
    return line;
  }
}
