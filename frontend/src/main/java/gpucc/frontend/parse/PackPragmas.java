package gpucc.frontend.parse;

import gpucc.frontend.diagnostics.Diagnostics;
import gpucc.frontend.diagnostics.FrontendMessage;
import gpucc.frontend.lex.Token;
import gpucc.frontend.lex.TokenKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Tracks {@code #pragma pack}: {@code (n)}, {@code ()}, {@code (push, id, n)}, {@code (pop, id)}.
 */
final class PackPragmas {
  private record Saved(String label, int value) {}

  private final Diagnostics diagnostics;
  private final TreeMap<Integer, Integer> values = new TreeMap<>();
  private final List<Saved> stack = new ArrayList<>();

  PackPragmas(Diagnostics diagnostics) {
    this.diagnostics = diagnostics;
  }

  int at(int index) {
    Map.Entry<Integer, Integer> entry = values.floorEntry(index);
    return entry == null ? 0 : entry.getValue();
  }

  /** Applies a pragma, given its tokens from the name on, to what starts at an index. */
  void add(int index, List<Token> pragma) {
    String action = "";
    String label = "";
    String number = "";
    for (Token token : pragma) {
      if (token.is(TokenKind.NUMBER)) number = token.text();
      else if (token.is(TokenKind.IDENTIFIER) && action.isEmpty()) {
        action = token.text();
      } else if (token.is(TokenKind.IDENTIFIER)) {
        label = token.text();
      }
    }
    if (pragma.size() < 3
        || !pragma.get(1).is(TokenKind.L_PAREN)
        || !List.of("", "push", "pop").contains(action)
        || !List.of("", "0", "1", "2", "4", "8", "16").contains(number)) {
      diagnostics.report(pragma.get(0).span(), FrontendMessage.INVALID_PACK);
      return;
    }
    int value = action.isEmpty() ? 0 : at(index);
    if (action.equals("push")) stack.add(new Saved(label, value));
    if (action.equals("pop") && !stack.isEmpty()) {
      int top = stack.size() - 1;
      while (top >= 0 && !label.isEmpty() && !stack.get(top).label.equals(label)) top--;
      if (top < 0) top = stack.size() - 1;
      value = stack.get(top).value;
      stack.subList(top, stack.size()).clear();
    }
    values.put(index, number.isEmpty() ? value : Integer.parseInt(number));
  }
}
