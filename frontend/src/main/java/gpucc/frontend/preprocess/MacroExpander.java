package gpucc.frontend.preprocess;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import gpucc.frontend.Limits;
import gpucc.frontend.diagnostics.Diagnostic;
import gpucc.frontend.diagnostics.Diagnostics;
import gpucc.frontend.diagnostics.FrontendMessage;
import gpucc.frontend.lex.Lexer;
import gpucc.frontend.lex.Spellings;
import gpucc.frontend.lex.Token;
import gpucc.frontend.lex.TokenKind;
import gpucc.frontend.source.Location;
import gpucc.frontend.source.SourceFile;
import gpucc.frontend.source.Span;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Replaces macros, the way g++ and clang do: replacements wait on a stack in front of the file, a
 * macro is switched off while its replacement is there, and a name met while its macro is off is
 * marked never to expand.
 */
final class MacroExpander {
  /** What lies behind the stack. */
  interface Source {
    /** The next token of the files, with directives carried out. */
    Token nextFromFile();

    /** The tokens that a macro such as {@code __LINE__} stands for, or null if it stays. */
    @Nullable List<Token> expandBuiltin(Token name);

    /** The tokens that a pragma leaves, given those after its keyword. */
    List<Token> pragma(Token start, List<Token> line);
  }

  private static final class Frame {
    final List<Token> tokens;
    final @Nullable Macro macro;
    final @Nullable Frame below;
    int next;

    Frame(List<Token> tokens, @Nullable Macro macro, @Nullable Frame below) {
      this.tokens = tokens;
      this.macro = macro;
      this.below = below;
    }
  }

  /** Stands in the table for every macro that {@link Source#expandBuiltin} computes. */
  private final Macro builtin;

  final MacroTable macros = new MacroTable();

  /** Whether a condition of the program is being read. */
  boolean inCondition;

  private final HostQuestions host;
  private final boolean asksAboutCode;

  private final Source source;
  private final Spellings spellings;
  private final Diagnostics diagnostics;
  private @Nullable Frame top;
  private int isolationDepth;
  private Span outermostUse = Span.NONE;
  private long tokensProduced;
  private int pendingSpace;

  MacroExpander(Source source, HostQuestions host, Spellings spellings, Diagnostics diagnostics) {
    this.host = host;
    asksAboutCode = host.coversCode();
    this.source = source;
    this.spellings = spellings;
    this.diagnostics = diagnostics;
    builtin = Macro.define(new Token(TokenKind.IDENTIFIER, "", 0, Span.NONE.point()), List.of());
  }

  Diagnostics diagnostics() {
    return diagnostics;
  }

  void defineBuiltin(String name) {
    macros.setBuiltin(name, builtin);
  }

  boolean isDefined(Token name) {
    if (inCondition) host.consult(name, false, this);
    return macros.get(name.text()) != null;
  }

  /** The next token that is no macro. */
  Token next() {
    while (true) {
      Token token = nextUnexpanded();
      if (pendingSpace != 0) token = Substitution.withSpace(token, pendingSpace);
      pendingSpace = 0;
      if (token.kind() != TokenKind.IDENTIFIER) return token;
      if (inCondition || (asksAboutCode && HostQuestions.looksLikeMacro(token))) {
        host.consult(token, true, this);
      }
      Macro macro = macros.at(token);
      if (macro == null || token.has(Token.NEVER_EXPAND)) return token;
      if (macro.expanding) return markedNeverToExpand(token);
      if (!expand(macro, token)) return token;
    }
  }

  Token nextUnexpanded() {
    for (Frame frame = top; frame != null; frame = top) {
      if (frame.next < frame.tokens.size()) return frame.tokens.get(frame.next++);
      if (frame.macro != null) frame.macro.expanding = false;
      top = frame.below;
    }
    return source.nextFromFile();
  }

  /** Puts tokens in front of everything else. */
  void push(List<Token> tokens) {
    top = new Frame(tokens, null, top);
  }

  /** Puts tokens in front, followed by an END_OF_FILE that the caller must read. */
  void pushIsolated(List<Token> tokens, Location end) {
    push(List.of(new Token(TokenKind.END_OF_FILE, "", 0, end)));
    push(tokens);
  }

  /** Expands tokens as if nothing came after them. */
  List<Token> expandAll(List<Token> tokens) {
    if (tokens.isEmpty() || (!inCondition && !asksAboutCode && !mentionsMacro(tokens))) {
      return tokens;
    }
    if (++isolationDepth > Limits.NESTING) {
      diagnostics.report(outermostUse, FrontendMessage.EXPANSION_TOO_DEEP, Limits.NESTING);
    }
    pushIsolated(tokens, tokens.getLast());
    List<Token> expanded = new ArrayList<>();
    for (Token token = next(); !token.is(TokenKind.END_OF_FILE); token = next()) {
      expanded.add(token);
    }
    isolationDepth--;
    return expanded;
  }

  private boolean mentionsMacro(List<Token> tokens) {
    for (int i = 0; i < tokens.size(); i++) {
      Token token = tokens.get(i);
      if (token.is(TokenKind.IDENTIFIER) && macros.at(token) != null) return true;
    }
    return false;
  }

  private boolean expand(Macro macro, Token name) {
    if (name.expansion() == null && isolationDepth == 0) {
      outermostUse = name.span();
      tokensProduced = 0;
    }
    List<Token> replacement;
    if (macro.equals(builtin)) {
      replacement = source.expandBuiltin(name);
      if (replacement == null) return false;
      push(replacement);
    } else {
      List<List<Token>> arguments = macro.isFunctionLike ? arguments(macro, name) : List.of();
      if (arguments == null) return false;
      replacement = new Substitution(this, macro, name, arguments).result();
      charge(replacement.size() + 1);
      if (macro.isPragma()) {
        replacement = source.pragma(name, replacement.subList(2, replacement.size()));
      }
      macro.expanding = true;
      top = new Frame(replacement, macro, top);
    }
    int space = name.flags() & Token.SPACE_BEFORE;
    if (replacement.isEmpty()) pendingSpace = space;
    else replacement.set(0, Substitution.withSpace(replacement.get(0), space));
    return true;
  }

  /** Counts work against the limit for one use of a macro. */
  void charge(int tokens) {
    tokensProduced += tokens;
    if (tokensProduced > Limits.TOKENS_PER_EXPANSION) {
      diagnostics.report(
          outermostUse, FrontendMessage.EXPANSION_TOO_LARGE, Limits.TOKENS_PER_EXPANSION);
    }
  }

  /** The arguments of a call; null if the name is not called, or wrongly. */
  private @Nullable List<List<Token>> arguments(Macro macro, Token name) {
    Token open = nextUnexpanded();
    if (!open.is(TokenKind.L_PAREN)) {
      push(List.of(open));
      return null;
    }
    List<List<Token>> arguments = new ArrayList<>();
    List<Token> current = new ArrayList<>();
    arguments.add(current);
    int depth = 0;
    while (true) {
      Token token = nextUnexpanded();
      TokenKind kind = token.kind();
      if (kind == TokenKind.END_OF_FILE) {
        push(List.of(token));
        return wrongCall(macro, name, FrontendMessage.UNTERMINATED_INVOCATION, name.text());
      }
      if (kind == TokenKind.L_PAREN) depth++;
      if (kind == TokenKind.R_PAREN && depth-- == 0) break;
      boolean inRest = macro.isVariadic && arguments.size() == macro.parameterCount;
      if (kind == TokenKind.COMMA && depth == 0 && !inRest) {
        charge(current.size());
        current = new ArrayList<>();
        arguments.add(current);
      } else {
        Macro named = kind == TokenKind.IDENTIFIER && top != null ? macros.at(token) : null;
        current.add(named != null && named.expanding ? markedNeverToExpand(token) : token);
      }
    }
    charge(current.size());
    if (macro.parameterCount == 0 && arguments.size() == 1 && current.isEmpty()) return List.of();
    if (macro.isVariadic && arguments.size() == macro.parameterCount - 1) arguments.add(List.of());
    if (arguments.size() == macro.parameterCount) return arguments;
    String how = arguments.size() < macro.parameterCount ? "few" : "many";
    return wrongCall(macro, name, FrontendMessage.MACRO_ARGUMENT_COUNT, how, name.text());
  }

  private @Nullable List<List<Token>> wrongCall(
      Macro macro, Token name, FrontendMessage message, Object... details) {
    diagnostics.report(
        Diagnostic.of(name.span(), message, details)
            .withNote(macro.name.span(), FrontendMessage.MACRO_DEFINED_HERE, name.text()));
    return null;
  }

  private static Token markedNeverToExpand(Token token) {
    return new Token(token.kind(), token.text(), token.flags() | Token.NEVER_EXPAND, token);
  }

  /** Lexes text that the preprocessor made; the tokens all stand at one place. */
  List<Token> tokenize(String text, Location at) {
    SourceFile scratch = new SourceFile("<scratch space>", text.getBytes(ISO_8859_1), false);
    Lexer lexer = new Lexer(scratch, spellings, diagnostics);
    List<Token> tokens = new ArrayList<>();
    for (Token token = lexer.next(); !token.is(TokenKind.END_OF_FILE); token = lexer.next()) {
      tokens.add(new Token(token.kind(), token.text(), token.flags() & Token.SPACE_BEFORE, at));
    }
    return tokens;
  }
}
