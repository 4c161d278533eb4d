package gpucc.frontend.parse;

import gpucc.frontend.ast.Decl;
import gpucc.frontend.diagnostics.SyntaxError;
import gpucc.frontend.lex.TokenKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A declaration in a bundled header, parsed when its name is first needed. */
final class DeferredDeclaration implements Supplier<List<Decl>> {
  private static final Set<String> KERNEL = Set.of("global");

  private final ParsedFile file;
  private final int start;
  private final Scope scope;
  private @Nullable List<Decl> parsed;

  private DeferredDeclaration(ParsedFile file, int start, Scope scope) {
    this.file = file;
    this.start = start;
    this.scope = scope;
  }

  /**
   * Skips to the last token of the declaration at the cursor, and stands in for it; null if it must
   * be parsed now.
   */
  static @Nullable Decl defer(Cursor cursor, NameScanner names, Declarations declarations) {
    TokenArray tokens = cursor.tokens;
    int start = cursor.position;
    TokenKind first = tokens.kind(start);
    if (first == TokenKind.NAMESPACE || tokens.is(start + 1, TokenKind.NAMESPACE)) return null;
    if (first == TokenKind.EXTERN && tokens.is(start + 1, TokenKind.STRING)) return null;
    Scope scope = cursor.scopes.current();
    DeferredDeclaration deferred = new DeferredDeclaration(cursor.file, start, scope);
    if (first == TokenKind.USING && names.startsName(start + 1)) {
      NameScanner.Scan used = names.scan(start + 1, NameScanner.Use.TYPE);
      if (tokens.is(used.end(), TokenKind.SEMICOLON) && used.end() == used.last() + 1) {
        declarations.usedName(used, false);
        cursor.position = used.end();
        return new Decl.Lazy(tokens.token(used.last()).span(), tokens.text(used.last()), deferred);
      }
    }
    Outline outline = Outline.of(tokens, start);
    Symbol.Kind kind = outline.kind();
    if (!outline.isSimple() || kind == Symbol.Kind.VARIABLE) return null;
    int index = outline.nameIndex();
    if (!kind.isType() && Outline.hasAttribute(tokens, start, index, KERNEL)) return null;
    Symbol known = scope.member(outline.name(), index, true);
    boolean isGuide = known != null && known.kind == Symbol.Kind.TYPE_TEMPLATE && !kind.isType();
    if (!isGuide) {
      Symbol symbol = scope.declare(outline.name(), kind, index);
      if (kind.isType()) symbol.addUnparsed(deferred);
    }
    cursor.position = outline.end() - 1;
    return new Decl.Lazy(tokens.token(index).span(), outline.name(), deferred);
  }

  @Override
  public List<Decl> get() {
    synchronized (file) {
      if (parsed == null) {
        parsed = new ArrayList<>();
        try {
          file.parserAt(start, scope).declaration(parsed);
        } catch (SyntaxError e) {
          file.diagnostics.report(e.diagnostic());
        }
      }
      return parsed;
    }
  }
}
