package gpucc.frontend.parse;

import gpucc.frontend.ast.Body;
import gpucc.frontend.ast.Stmt;
import gpucc.frontend.diagnostics.SyntaxError;
import gpucc.frontend.lex.Token;
import gpucc.frontend.source.Span;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A function's body, with the scope that it will be parsed in. */
final class DeferredBody implements Body {
  private final ParsedFile file;
  private final int start;
  private final int end;
  final Scope scope;
  private @Nullable Parsed parsed;
  private @Nullable Parsed tolerated;

  DeferredBody(ParsedFile file, int start, int end, Scope scope) {
    this.file = file;
    this.start = start;
    this.end = end;
    this.scope = scope;
  }

  @Override
  public List<Token> tokens() {
    return file.tokens.slice(start, end);
  }

  @Override
  public Parsed parse() {
    synchronized (file) {
      if (parsed == null) parsed = parseNow();
      return parsed;
    }
  }

  @Override
  public Parsed parseTolerantly() {
    synchronized (file) {
      if (tolerated == null) tolerated = tolerate();
      return tolerated;
    }
  }

  private Parsed tolerate() {
    Grammar parser = file.tolerantParserAt(start, scope);
    try {
      Grammar.FunctionBodyContext body = parser.functionBody();
      return new Parsed(body.initializers, body.block, parser.hasErrors);
    } catch (SyntaxError e) {
      return invalid(new Salvage(file, start, end, scope, false).pieces());
    }
  }

  private Parsed invalid(List<Stmt> pieces) {
    Span span = file.tokens.span(start, end);
    Stmt whole = new Stmt.Invalid(span, pieces);
    return new Parsed(List.of(), new Stmt.Compound(span, List.of(whole)), true);
  }

  private Parsed parseNow() {
    Grammar parser = file.parserAt(start, scope);
    parser.reportsErrors = true;
    try {
      Grammar.FunctionBodyContext body = parser.functionBody();
      return new Parsed(body.initializers, body.block, parser.hasErrors);
    } catch (SyntaxError e) {
      file.diagnostics.report(e.diagnostic());
      return invalid(List.of());
    }
  }
}
