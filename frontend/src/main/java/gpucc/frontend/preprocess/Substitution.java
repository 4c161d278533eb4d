package gpucc.frontend.preprocess;

import gpucc.frontend.diagnostics.FrontendMessage;
import gpucc.frontend.lex.Token;
import gpucc.frontend.lex.TokenKind;
import gpucc.frontend.source.Location;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Builds the replacement for one use of a macro: arguments, {@code #} and {@code ##}. */
final class Substitution {
  private final MacroExpander expander;
  private final Macro macro;
  private final Location.Expansion expansion;
  private final List<List<Token>> arguments;
  private final List<@Nullable List<Token>> expandedArguments = new ArrayList<>();

  Substitution(MacroExpander expander, Macro macro, Token use, List<List<Token>> arguments) {
    this.expander = expander;
    this.macro = macro;
    this.expansion = new Location.Expansion(use.text(), use);
    this.arguments = arguments;
  }

  List<Token> result() {
    if (!macro.isPlain) {
      for (int i = 0; i < arguments.size(); i++) expandedArguments.add(null);
      return substitute(0, macro.body.length);
    }
    List<Token> copy = new ArrayList<>(macro.body.length);
    for (Token token : macro.body) copy.add(fromBody(token.kind(), token.text(), token));
    return copy;
  }

  private List<Token> substitute(int start, int end) {
    List<Token> out = new ArrayList<>();
    boolean leftIsEmpty = true;
    int i = start;
    while (i < end) {
      boolean pasted = macro.body[i].is(TokenKind.HASH_HASH);
      while (macro.body[i].is(TokenKind.HASH_HASH)) i++;
      int next = operandEnd(i);
      boolean unexpanded = pasted || (next < end && macro.body[next].is(TokenKind.HASH_HASH));
      List<Token> operand = operand(i, unexpanded);
      int space = macro.body[i].flags() & Token.SPACE_BEFORE;
      int taken = 0;
      if (pasted && !leftIsEmpty && isVariadicAt(i) && out.getLast().is(TokenKind.COMMA)) {
        // GNU: ", ## __VA_ARGS__" drops the comma if there are no arguments, and never pastes.
        if (operand.isEmpty()) out.removeLast();
      } else if (!operand.isEmpty()) {
        if (pasted && !leftIsEmpty) paste(out, operand.get(0));
        else out.add(withSpace(operand.get(0), space));
        taken = 1;
      }
      for (int k = taken; k < operand.size(); k++) out.add(operand.get(k));
      expander.charge(operand.size());
      leftIsEmpty = out.isEmpty() || (operand.isEmpty() && (leftIsEmpty || !pasted));
      i = next;
    }
    return out;
  }

  private boolean isVariadicAt(int index) {
    return macro.isVariadic && macro.parameterAt[index] == macro.parameterCount - 1;
  }

  private int operandEnd(int index) {
    if (macro.isStringizer(index)) return operandEnd(index + 1);
    return (macro.parameterAt[index] == Macro.VA_OPT ? macro.optionalEnd(index) : index) + 1;
  }

  private List<Token> operand(int index, boolean unexpanded) {
    Token token = macro.body[index];
    if (macro.isStringizer(index)) {
      String text = TokenText.stringize(operand(index + 1, true));
      expander.charge(text.length() / 8);
      return List.of(fromBody(TokenKind.STRING, text, token));
    }
    int parameter = macro.parameterAt[index];
    if (parameter == Macro.NO_PARAMETER) {
      return List.of(fromBody(token.kind(), token.text(), token));
    }
    if (parameter != Macro.VA_OPT) {
      return unexpanded ? arguments.get(parameter) : expanded(parameter);
    }
    boolean absent = expanded(macro.parameterCount - 1).isEmpty();
    return absent ? List.of() : substitute(index + 2, macro.optionalEnd(index));
  }

  private List<Token> expanded(int parameter) {
    List<Token> tokens = expandedArguments.get(parameter);
    if (tokens == null) {
      tokens = expander.expandAll(arguments.get(parameter));
      expandedArguments.set(parameter, tokens);
    }
    return tokens;
  }

  private void paste(List<Token> out, Token right) {
    Token left = out.getLast();
    String text = left.text().concat(right.text());
    expander.charge(text.length() / 8);
    List<Token> pieces =
        text.startsWith("/*") ? List.of() : expander.tokenize(text, expansion.use());
    if (pieces.size() == 1 && pieces.get(0).text().equals(text)) {
      int flags = left.flags() & Token.SPACE_BEFORE;
      out.set(out.size() - 1, new Token(pieces.get(0).kind(), text, flags, left));
    } else {
      expander.diagnostics().report(left.span(), FrontendMessage.INVALID_PASTE, text);
      out.add(right);
    }
  }

  private Token fromBody(TokenKind kind, String text, Token at) {
    return new Token(kind, text, at.flags(), at.file(), at.offset(), at.length(), expansion);
  }

  static Token withSpace(Token token, int space) {
    if ((token.flags() & Token.SPACE_BEFORE) == space) return token;
    int flags = (token.flags() & Token.NEVER_EXPAND) | space;
    return new Token(token.kind(), token.text(), flags, token);
  }
}
