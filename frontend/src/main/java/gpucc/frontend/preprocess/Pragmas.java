package gpucc.frontend.preprocess;

import gpucc.frontend.diagnostics.FrontendMessage;
import gpucc.frontend.lex.QuotedLiteral;
import gpucc.frontend.lex.Token;
import gpucc.frontend.lex.TokenKind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Carries out the preprocessor's own pragmas, and passes the others on as tokens. */
final class Pragmas {
  private final MacroExpander expander;
  private final IncludeStack includes;
  private final OnDemandHeaders onDemand;
  private final Map<String, List<@Nullable Macro>> savedMacros = new HashMap<>();

  Pragmas(MacroExpander expander, IncludeStack includes, OnDemandHeaders onDemand) {
    this.onDemand = onDemand;
    this.expander = expander;
    this.includes = includes;
  }

  /** The tokens that a pragma leaves in the output. */
  List<Token> run(Token start, List<Token> line) {
    List<Token> out = new ArrayList<>();
    String name = line.isEmpty() ? "" : line.get(0).text();
    switch (name) {
      case "" -> {}
      case "once" -> includes.markOnce();
      case "gpucc" -> {
        if (start.isBundled()) onDemand.offer(start, line.subList(2, line.size()));
      }
      case "push_macro", "pop_macro" -> saveOrRestore(line, name.equals("push_macro"));
      case "unroll", "nounroll", "pack" -> {
        for (Token token : name.equals("pack") ? line : List.<Token>of()) {
          if (expander.macros.at(token) != null) {
            expander.diagnostics().report(token.span(), FrontendMessage.MACRO_IN_PACK);
          }
        }
        out.add(new Token(TokenKind.PRAGMA, name, 0, start));
        out.addAll(line.subList(1, line.size()));
      }
      default -> {
        if (line.size() == 3 && name.equals("GCC") && line.get(1).text().equals("error")) {
          String text = TokenText.toUnicode(line.get(2).text().replace("\"", ""));
          expander.diagnostics().report(start.span(), FrontendMessage.USER_ERROR, text);
        }
        if (line.size() == 2
            && line.get(1).text().equals("system_header")
            && includes.depth() > 0) {
          includes.current().source.markInstalled();
        }
        if (name.equals("OPENCL")) checkExtension(line);
        if (start.isBundled()) return out;
        out.add(new Token(TokenKind.PRAGMA, TokenText.join(line), 0, start));
      }
    }
    if (!out.isEmpty()) out.add(new Token(TokenKind.PRAGMA_END, "", 0, line.getLast().end()));
    return out;
  }

  /** In {@code OPENCL EXTENSION name : enable}, the name must be a macro's. */
  private void checkExtension(List<Token> line) {
    if (line.size() != 5 || !line.getLast().text().equals("enable")) return;
    Token extension = line.get(2);
    if (!extension.text().equals("all") && expander.macros.get(extension.text()) == null) {
      expander
          .diagnostics()
          .report(extension.span(), FrontendMessage.UNKNOWN_EXTENSION, extension.text());
    }
  }

  /** The {@code _Pragma} operator, given its operand. */
  List<Token> runOperator(Token operator, List<Token> operand) {
    if (operand.size() != 1 || !operand.get(0).is(TokenKind.STRING)) {
      expander.diagnostics().report(operator.span(), FrontendMessage.INVALID_PRAGMA_OPERATOR);
      return new ArrayList<>();
    }
    String text =
        QuotedLiteral.of(operand.get(0)).body().replace("\\\"", "\"").replace("\\\\", "\\");
    return run(operator, expander.tokenize(text, operator));
  }

  private void saveOrRestore(List<Token> line, boolean save) {
    if (line.size() != 4 || !line.get(2).is(TokenKind.STRING)) return;
    String name = QuotedLiteral.of(line.get(2)).body();
    List<@Nullable Macro> stack = savedMacros.get(name);
    if (stack == null) {
      stack = new ArrayList<>();
      savedMacros.put(name, stack);
    }
    if (save) stack.add(expander.macros.get(name));
    else if (!stack.isEmpty()) {
      expander.macros.set(name, stack.removeLast(), line.get(0));
    }
  }
}
