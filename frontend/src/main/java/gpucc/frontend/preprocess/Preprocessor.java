package gpucc.frontend.preprocess;

import gpucc.frontend.Limits;
import gpucc.frontend.diagnostics.Diagnostic;
import gpucc.frontend.diagnostics.Diagnostics;
import gpucc.frontend.diagnostics.FrontendMessage;
import gpucc.frontend.diagnostics.SyntaxError;
import gpucc.frontend.lex.Dialect;
import gpucc.frontend.lex.Keywords;
import gpucc.frontend.lex.Lexer;
import gpucc.frontend.lex.QuotedLiteral;
import gpucc.frontend.lex.Spellings;
import gpucc.frontend.lex.Token;
import gpucc.frontend.lex.TokenKind;
import gpucc.frontend.preprocess.HeaderSearch.Header;
import gpucc.frontend.preprocess.HeaderSearch.Request;
import gpucc.frontend.preprocess.OpenFile.Conditional;
import gpucc.frontend.source.SourceFile;
import gpucc.frontend.source.Span;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns a file into the tokens that the parser reads. This class carries out the directives. */
public final class Preprocessor {
  private static final int LARGE_PROGRAM = 20_000;

  private final Diagnostics diagnostics;
  private final Keywords keywords;
  private final Keywords bundledKeywords;
  private final boolean hasSpaceship;
  private final IncludeStack includes;
  private final MacroExpander expander;
  private final OnDemandHeaders onDemand = new OnDemandHeaders();
  private final HostQuestions host;
  private final Pragmas pragmas;
  private final BuiltinMacros builtins;
  private final Deque<String> forcedIncludes;

  private Preprocessor(
      SourceFile file, PreprocessorOptions options, HostQuestions host, Diagnostics diagnostics) {
    this.host = host;
    this.diagnostics = diagnostics;
    keywords = new Keywords(options.dialect());
    bundledKeywords = options.dialect() == Dialect.OPENCL ? new Keywords(Dialect.CXX) : keywords;
    hasSpaceship = options.dialect() == Dialect.CXX20;
    Spellings spellings = new Spellings();
    includes = new IncludeStack(file, new HeaderSearch(options), host, spellings, diagnostics);
    expander = new MacroExpander(new Files(), host, spellings, diagnostics);
    pragmas = new Pragmas(expander, includes, onDemand);
    builtins =
        new BuiltinMacros(
            expander, includes, pragmas, onDemand, new FeatureTests(host, options.builtins()));
    forcedIncludes = new ArrayDeque<>();
    for (String name : options.forcedIncludes()) forcedIncludes.add(name);
  }

  /** Preprocesses a file. A missing header or an exceeded limit throws FatalError. */
  public static Preprocessed run(
      SourceFile file, PreprocessorOptions options, Diagnostics diagnostics) {
    return run(file, options, new HostQuestions(new HostAnswers()), diagnostics);
  }

  /** The same, and notes in {@code host} what it had to assume about the host's macros. */
  public static Preprocessed run(
      SourceFile file, PreprocessorOptions options, HostQuestions host, Diagnostics diagnostics) {
    return new Preprocessor(file, options, host, diagnostics).run(options);
  }

  private Preprocessed run(PreprocessorOptions options) {
    Header nowhere = new Header("", HeaderSearch.OFF_PATH, HeaderSearch.Origin.USER);
    includes.open(PredefinedMacros.fromCommandLine(options), nowhere);
    includes.open(PredefinedMacros.of(options.dialect()), nowhere);
    List<Token> tokens = new ArrayList<>(1 << 15);
    List<Token> program = new ArrayList<>();
    Token end = read(tokens, program);
    if (host.wasCutShort()) return new Preprocessed(List.of(), List.of(), () -> "");
    onDemand.notice(program);
    for (String header = onDemand.next(); header != null; header = onDemand.next()) {
      includes.includeBundled(header, expander.macros);
      read(tokens, program);
    }
    diagnostics.setVocabulary(this::vocabulary);
    program.add(end);
    for (Token token : program) place(token, tokens);
    return new Preprocessed(tokens, includes.files(), expander.macros::directives);
  }

  /**
   * Reads to the end of the main file. The tokens of bundled headers go before all others, so it
   * does not matter where a program includes one.
   */
  private Token read(List<Token> bundled, List<Token> program) {
    while (true) {
      Token token = expander.next();
      if (token.kind() == TokenKind.END_OF_FILE) return token;
      if (token.isBundled()) place(token, bundled);
      else program.add(token);
      if (program.size() == LARGE_PROGRAM && host.cutsShort()) return token;
      if (program.size() > Limits.TOKENS) {
        diagnostics.report(token.span(), FrontendMessage.EXPANSION_TOO_LARGE, Limits.TOKENS);
      }
    }
  }

  private List<String> vocabulary() {
    List<String> words = new ArrayList<>(expander.macros.names());
    words.addAll(onDemand.offeredNames());
    Collections.sort(words);
    return words;
  }

  private void place(Token token, List<Token> output) {
    if (token.is(TokenKind.SPACESHIP) && !hasSpaceship) {
      // As in "f<&T::operator<=>".
      place(new Token(TokenKind.LESS_EQUAL, "<=", 0, token), output);
      place(new Token(TokenKind.GREATER, ">", 0, token), output);
      return;
    }
    Keywords reserved = token.file().isBundled() ? bundledKeywords : keywords;
    output.add(token.placed(output.size(), reserved.classify(token)));
  }

  private final class Files implements MacroExpander.Source {
    @Override
    public Token nextFromFile() {
      while (true) {
        OpenFile file = includes.current();
        Token token = file.lexer.next();
        if (token.kind() == TokenKind.END_OF_FILE) {
          if (includes.depth() == 1 && !forcedIncludes.isEmpty()) {
            // The command line is the includer, so the search starts in the working directory.
            includes.include(
                new Request(forcedIncludes.pop(), false, false), Span.NONE, expander.macros);
          } else if (!includes.close()) {
            return token;
          }
          continue;
        }
        if (file.conditionals.isEmpty()) file.unguarded++;
        if (token.kind() != TokenKind.HASH || !token.has(Token.STARTS_LINE)) return token;
        List<Token> output = directive(file);
        if (!output.isEmpty()) {
          expander.push(output);
          return expander.nextUnexpanded();
        }
      }
    }

    @Override
    public @Nullable List<Token> expandBuiltin(Token name) {
      return builtins.expand(name);
    }

    @Override
    public List<Token> pragma(Token start, List<Token> line) {
      return pragmas.run(start, line);
    }
  }

  /** Carries out the directive after a {@code #}, and gives the tokens that it leaves. */
  private List<Token> directive(OpenFile file) {
    Token name = file.lexer.nextInLine();
    if (name == null) return List.of();
    try {
      switch (name.text()) {
        case "define" -> define(file, macroName(file, name), file.restOfLine());
        case "undef" -> define(file, macroName(file, name), null);
        case "include", "include_next" -> include(file, name);
        case "if", "ifdef", "ifndef" -> {
          file.conditionals.push(new Conditional(name));
          if (!entersGroup(file, name)) skipGroups(file);
        }
        case "elif", "elifdef", "elifndef", "else", "endif" -> {
          if (file.conditionals.isEmpty()) {
            throw new SyntaxError(name.span(), FrontendMessage.UNMATCHED_DIRECTIVE, name.text());
          }
          if (!entersGroup(file, name)) skipGroups(file);
        }
        case "pragma" -> {
          return pragmas.run(name, file.restOfLine());
        }
        case "error" -> userMessage(file, name, FrontendMessage.USER_ERROR);
        case "warning" -> userMessage(file, name, FrontendMessage.USER_WARNING);
        case "ident", "sccs" -> {}
        case "line" -> renumber(file, name, expander.expandAll(file.restOfLine()));
        default -> {
          if (!name.is(TokenKind.NUMBER)) {
            throw new SyntaxError(name.span(), FrontendMessage.INVALID_DIRECTIVE, name.text());
          }
          List<Token> marker = file.restOfLine();
          marker.addFirst(name);
          renumber(file, name, marker);
        }
      }
    } catch (SyntaxError e) {
      diagnostics.report(e.diagnostic());
    }
    file.skipLine();
    return List.of();
  }

  /** Defines a macro as {@code rest}, or with null removes it. */
  private void define(OpenFile file, Token name, @Nullable List<Token> rest) {
    expander.macros.set(name.text(), rest == null ? null : Macro.define(name, rest), name);
    if (name.isBundled() || name.file().name().equals(PredefinedMacros.COMMAND_LINE)) return;
    boolean isGuard =
        rest != null
            && (rest.isEmpty()
                || (name.text().equals(file.guard) && TokenText.join(rest).equals("1")));
    host.noteDefinition(name.text(), rest, isGuard);
  }

  private static Token macroName(OpenFile file, Token directive) {
    Token name = file.lexer.nextInLine();
    if (name != null && name.is(TokenKind.IDENTIFIER) && !name.text().equals("defined")) {
      return name;
    }
    Token at = name == null ? directive : name;
    throw new SyntaxError(at.span(), FrontendMessage.EXPECTED_MACRO_NAME);
  }

  private void userMessage(OpenFile file, Token directive, FrontendMessage message) {
    String text = TokenText.toUnicode(TokenText.join(file.restOfLine()));
    if (file.isInstalled()) return;
    Span include = file.header.isBundled() ? file.requestedAt : null;
    Diagnostic diagnostic =
        Diagnostic.of(include == null ? directive.span() : include, message, text);
    // A bundled header that refuses to be included leaves nothing worth compiling.
    if (include != null && message.severity().isError()) throw diagnostics.fatal(diagnostic);
    diagnostics.report(diagnostic);
  }

  private void include(OpenFile file, Token directive) {
    Token written = file.lexer.headerName();
    List<Token> name = written != null ? List.of(written) : expander.expandAll(file.restOfLine());
    Request request = IncludeStack.request(directive, name);
    includes.include(request, name.get(0).span(), expander.macros);
  }

  private void renumber(OpenFile file, Token directive, List<Token> line) {
    String digits = line.isEmpty() ? "" : line.get(0).text();
    if (!digits.matches("[0-9]{1,9}") || (line.size() > 1 && !line.get(1).is(TokenKind.STRING))) {
      throw new SyntaxError(directive.span(), FrontendMessage.INVALID_LINE);
    }
    String name =
        line.size() > 1
            ? TokenText.toUnicode(QuotedLiteral.of(line.get(1)).decode(false))
            : directive.position().file();
    file.source.renumberAfter(file.lexer.offset(), name, Integer.parseInt(digits));
  }

  /** Carries out a directive of the innermost conditional: is the text after it to be read? */
  private boolean entersGroup(OpenFile file, Token directive) {
    String name = directive.text();
    if (name.equals("endif")) {
      file.conditionals.pop();
      return true;
    }
    Conditional conditional = file.conditionals.element();
    if (name.startsWith("el") && file.conditionals.size() == 1) file.guard = null;
    if (conditional.inElse) {
      diagnostics.report(directive.span(), FrontendMessage.DIRECTIVE_AFTER_ELSE, name);
    }
    conditional.inElse |= name.equals("else");
    if (conditional.taken) return false;
    expander.inCondition = !file.header.isBundled();
    try {
      conditional.taken = holds(file, directive);
    } finally {
      expander.inCondition = false;
    }
    return conditional.taken;
  }

  private boolean holds(OpenFile file, Token directive) {
    String name = directive.text();
    if (name.equals("else")) return true;
    if (name.endsWith("if")) return Condition.holds(directive, file, expander, keywords);
    Token macro = macroName(file, directive);
    boolean outermost = file.unguarded == 1 && file.conditionals.size() == 1;
    if (outermost && name.equals("ifndef")) file.guard = macro.text();
    return expander.isDefined(macro) != name.endsWith("ndef");
  }

  /** Skips to the innermost conditional's next group that is to be read, or past its end. */
  private void skipGroups(OpenFile file) {
    Lexer lexer = file.lexer;
    int depth = 0;
    for (Token token = lexer.next(); !token.is(TokenKind.END_OF_FILE); token = lexer.next()) {
      Token name =
          token.is(TokenKind.HASH) && token.has(Token.STARTS_LINE) ? lexer.nextInLine() : null;
      if (name == null) continue;
      switch (name.text()) {
        case "if", "ifdef", "ifndef" -> depth++;
        case "elif", "elifdef", "elifndef", "else", "endif" -> {
          if (depth == 0 && entersGroup(file, name)) return;
          if (depth > 0 && name.text().equals("endif")) depth--;
        }
        default -> {}
      }
    }
  }
}
