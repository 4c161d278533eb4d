package gpucc.frontend.preprocess;

import gpucc.frontend.Limits;
import gpucc.frontend.diagnostics.Diagnostic;
import gpucc.frontend.diagnostics.Diagnostics;
import gpucc.frontend.diagnostics.FrontendMessage;
import gpucc.frontend.diagnostics.SyntaxError;
import gpucc.frontend.lex.Lexer;
import gpucc.frontend.lex.Spellings;
import gpucc.frontend.lex.Token;
import gpucc.frontend.lex.TokenKind;
import gpucc.frontend.preprocess.HeaderSearch.Header;
import gpucc.frontend.preprocess.HeaderSearch.Origin;
import gpucc.frontend.preprocess.HeaderSearch.Request;
import gpucc.frontend.source.SourceFile;
import gpucc.frontend.source.Span;
import java.io.File;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The files being read. A header with a guard or {@code #pragma once} is read only once. */
final class IncludeStack {
  private final HeaderSearch search;
  private final Spellings spellings;
  private final Diagnostics diagnostics;
  private final Deque<OpenFile> includers = new ArrayDeque<>();
  private final Map<String, SourceFile> files = new LinkedHashMap<>();
  private final Map<String, String> guards = new HashMap<>();
  private final Set<String> once = new HashSet<>();
  private final Map<String, String> canonicalPaths = new HashMap<>();
  private final HostQuestions host;
  private OpenFile current;

  IncludeStack(
      SourceFile main,
      HeaderSearch search,
      HostQuestions host,
      Spellings spellings,
      Diagnostics diagnostics) {
    this.host = host;
    this.search = search;
    this.spellings = spellings;
    this.diagnostics = diagnostics;
    files.put(main.name(), main);
    Header header =
        new Header(
            main.name(), HeaderSearch.OFF_PATH, main.isBundled() ? Origin.BUNDLED : Origin.USER);
    current = new OpenFile(main, header, new Lexer(main, spellings, diagnostics));
  }

  OpenFile current() {
    return current;
  }

  int depth() {
    return includers.size();
  }

  List<SourceFile> files() {
    return new ArrayList<>(files.values());
  }

  /** The header that tokens name, as {@code "name"} or {@code <name>}. */
  static Request request(Token directive, List<Token> tokens) {
    String text = TokenText.toUnicode(TokenText.join(tokens));
    boolean angled = text.startsWith("<");
    int close = text.indexOf(angled ? '>' : '"', 1);
    if (close < 2 || !(angled || (tokens.get(0).is(TokenKind.STRING) && text.startsWith("\"")))) {
      Token at = tokens.isEmpty() ? directive : tokens.get(0);
      throw new SyntaxError(at.span(), FrontendMessage.EXPECTED_HEADER_NAME);
    }
    return new Request(text.substring(1, close), angled, directive.text().endsWith("_next"));
  }

  boolean exists(Request request) {
    return search.exists(request, current.header);
  }

  void include(Request request, Span at, MacroTable macros) {
    include(request, current.header, at, macros);
  }

  void includeBundled(String name, MacroTable macros) {
    include(
        new Request(name, true, false),
        new Header("", HeaderSearch.OFF_PATH, Origin.BUNDLED),
        Span.NONE,
        macros);
  }

  private void include(Request request, Header includer, Span at, MacroTable macros) {
    Header header = search.find(request, includer);
    if (!includer.isBundled() && (header == null || header.isBundled())) {
      host.noteInclude(request.name());
    }
    if (header == null) {
      String advice = search.advice(request);
      if (advice != null) {
        diagnostics.report(at, FrontendMessage.LIBRARY_NOT_FOUND, request.name(), advice);
      } else if (!search.leavesToHost(request, includer)) {
        diagnostics.report(at, FrontendMessage.FILE_NOT_FOUND, request.name());
      }
      return;
    }
    String guard = guards.get(header.path());
    if (guard != null && macros.get(guard) != null) return;
    if (!once.isEmpty() && once.contains(identity(header))) return;
    if (includers.size() >= Limits.INCLUDE_DEPTH) {
      diagnostics.report(at, FrontendMessage.INCLUDE_TOO_DEEP, Limits.INCLUDE_DEPTH);
    }
    SourceFile source = files.get(header.path());
    if (source == null) {
      source = read(header, at);
      if (header.origin() == Origin.INSTALLED) source.markInstalled();
      if (!at.equals(Span.NONE)) source.setIncludedAt(at.point().use());
      files.put(header.path(), source);
    }
    Span requestedAt = at.isBundled() ? current.requestedAt : at;
    open(source, header);
    current.requestedAt = requestedAt;
  }

  private SourceFile read(Header header, Span at) {
    byte[] given = search.contents(header);
    if (given != null) return new SourceFile(header.path(), given, false);
    try {
      return SourceFile.read(header.path(), header.isBundled());
    } catch (IOException e) {
      String reason = String.valueOf(e.getMessage());
      throw diagnostics.fatal(Diagnostic.of(at, FrontendMessage.FILE_UNREADABLE, reason));
    }
  }

  void open(SourceFile source, Header header) {
    includers.push(current);
    current = new OpenFile(source, header, new Lexer(source, spellings, diagnostics));
  }

  /** Ends the current file; false if it is the main one. */
  boolean close() {
    while (!current.conditionals.isEmpty()) {
      Span start = current.conditionals.pop().start.span();
      diagnostics.report(start, FrontendMessage.UNTERMINATED_CONDITIONAL);
    }
    if (includers.isEmpty()) return false;
    if (current.guard != null && current.unguarded == 1) {
      guards.put(current.header.path(), current.guard);
    }
    current = includers.pop();
    return true;
  }

  void markOnce() {
    once.add(identity(current.header));
  }

  /** The same for all the paths of one file. */
  private String identity(Header header) {
    if (header.isBundled()) return header.path();
    return canonicalPaths.computeIfAbsent(header.path(), IncludeStack::canonical);
  }

  private static String canonical(String path) {
    try {
      return new File(path).getCanonicalPath();
    } catch (IOException e) {
      return path;
    }
  }
}
