package gpucc.boundary.rewrite;

import gpucc.frontend.lex.TokenKind;
import gpucc.frontend.outline.LaunchSyntax;
import gpucc.frontend.outline.Range;
import gpucc.frontend.outline.Tokens;

/**
 * Rewrites {@code k<<<configuration>>>(arguments)} to push the configuration and then call {@code
 * k}, so that the host compiler does the overload resolution and deduction. What only looks like a
 * launch is left for it to judge.
 */
final class Launches {
  private final HostSource source;
  private final Tokens tokens;
  private final SourceEdits edits;

  Launches(HostSource source, SourceEdits edits) {
    this.source = source;
    this.tokens = source.tokens();
    this.edits = edits;
  }

  void rewrite() {
    for (int i = 1; i < tokens.size(); i++) {
      if (LaunchSyntax.opensAt(tokens, i)) rewrite(i);
    }
  }

  private void rewrite(int open) {
    int callee = calleeStart(open);
    int arguments = LaunchSyntax.argumentList(tokens, open);
    if (callee == open || arguments < 0) return;
    edits.replace(new Range(callee, open + 2), "(__hipPushCallConfiguration(");
    // The first > of the three may be the second half of a >> that closes a template's arguments.
    int closers = 0;
    int first = arguments;
    while (closers < 3) closers += tokens.text(--first).length();
    String call = ">".repeat(closers - 3) + ") ? (void)0 : " + tokens.text(new Range(callee, open));
    edits.replace(new Range(first, arguments), call);
    int end = source.end(tokens.partner(arguments));
    edits.replaceBytes(end, end, ")");
  }

  /** Walks back over a postfix expression. */
  private int calleeStart(int end) {
    int at = end;
    while (true) {
      TokenKind last = tokens.kind(at - 1);
      if (last == TokenKind.R_PAREN || last == TokenKind.R_BRACKET) {
        if (tokens.partner(at - 1) < 0) return end;
        at = tokens.partner(at - 1);
        if (!endsName(at - 1) && !tokens.is(at - 1, TokenKind.R_BRACKET)) return at;
        continue;
      }
      if (!endsName(at - 1)) return at;
      at = nameStart(at - 1);
      if (at < 0) return end;
      if (tokens.is(at - 1, TokenKind.TEMPLATE)) at--;
      TokenKind joint = tokens.kind(at - 1);
      if (joint != TokenKind.COLON_COLON && joint != TokenKind.DOT && joint != TokenKind.ARROW) {
        return at;
      }
      at--;
      if (joint == TokenKind.COLON_COLON && !endsName(at - 1)) return at;
    }
  }

  private boolean endsName(int index) {
    return switch (tokens.kind(index)) {
      case IDENTIFIER, THIS, GREATER, GREATER_GREATER -> true;
      default -> false;
    };
  }

  /** The identifier of the name, perhaps with template arguments, that ends at {@code last}. */
  private int nameStart(int last) {
    int depth = 0;
    for (int i = last; i >= 0; i--) {
      switch (tokens.kind(i)) {
        case GREATER, GREATER_GREATER -> depth += tokens.text(i).length();
        case LESS ->
            depth -=
                tokens.kind(i - 1) == TokenKind.IDENTIFIER || tokens.kind(i - 1).isKeyword()
                    ? 1
                    : 0;
        case R_PAREN, R_BRACKET, R_BRACE -> i = tokens.partner(i);
        case SEMICOLON, L_PAREN, L_BRACKET, L_BRACE -> {
          return -1;
        }
        default -> {
          if (depth == 0) return i;
        }
      }
    }
    return -1;
  }
}
