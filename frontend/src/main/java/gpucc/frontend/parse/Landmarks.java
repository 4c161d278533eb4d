package gpucc.frontend.parse;

import gpucc.frontend.ast.Decl;
import gpucc.frontend.ast.Declared;
import gpucc.frontend.ast.SourceMap;
import gpucc.frontend.ast.Specifier;
import gpucc.frontend.ast.Stmt;
import gpucc.frontend.lex.Token;
import gpucc.frontend.source.Location;
import gpucc.frontend.source.Span;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The source map of one file, which its parsers fill as they go. */
final class Landmarks implements SourceMap {
  private static final int PARTS = Part.values().length;

  private final IdentityHashMap<Object, @Nullable Span[]> parts = new IdentityHashMap<>();
  private final Map<Integer, Symbol> meanings = new HashMap<>();
  private final IdentityHashMap<Decl.Opaque, Salvage> unread = new IdentityHashMap<>();

  private final TokenArray tokens;

  Landmarks(TokenArray tokens) {
    this.tokens = tokens;
  }

  void note(Object node, Part part, @Nullable Span span) {
    @Nullable Span[] spans = parts.get(node);
    if (spans == null) {
      spans = new Span[PARTS];
      parts.put(node, spans);
    }
    spans[part.ordinal()] = span;
  }

  void noteMeaning(Token identifier, @Nullable Symbol symbol) {
    if (symbol != null) meanings.put(identifier.index(), symbol);
  }

  void noteUnread(Decl.Opaque declaration, Salvage salvage) {
    unread.put(declaration, salvage);
  }

  @Override
  public @Nullable Span spanOf(Object node, Part part) {
    @Nullable Span[] spans = parts.get(node);
    return spans == null ? null : spans[part.ordinal()];
  }

  @Override
  public @Nullable Declared meaningOf(Location identifier) {
    Symbol symbol = identifier instanceof Token token ? meanings.get(token.index()) : null;
    return symbol == null ? null : symbol.describe(tokens);
  }

  @Override
  public List<String> namespacesOf(Decl.Function function) {
    return function.body() instanceof DeferredBody body
        ? body.scope.namespaces()
        : new ArrayList<>();
  }

  @Override
  public String classOf(Decl.Function function) {
    Scope owner = ownerOf(function);
    return owner != null && owner.kind == Scope.Kind.CLASS ? owner.name : "";
  }

  @Override
  public boolean isStatic(Decl.Function function) {
    if (!function.name().isQualified()) return function.specifiers().has(Specifier.STATIC);
    Scope owner = ownerOf(function);
    Symbol symbol = owner == null ? null : owner.member(function.name().text(), 0, false);
    return symbol != null && symbol.isStatic;
  }

  private static @Nullable Scope ownerOf(Decl.Function function) {
    return function.body() instanceof DeferredBody body && body.scope.parent != null
        ? body.scope.parent.declaring()
        : null;
  }

  @Override
  public List<Stmt> salvage(Decl.Opaque declaration) {
    return Objects.requireNonNull(unread.get(declaration)).pieces();
  }
}
