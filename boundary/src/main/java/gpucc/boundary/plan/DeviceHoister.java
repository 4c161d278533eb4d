package gpucc.boundary.plan;

import gpucc.boundary.BoundaryMessage;
import gpucc.frontend.diagnostics.Diagnostics;
import gpucc.frontend.lex.Dialect;
import gpucc.frontend.lex.Keywords;
import gpucc.frontend.lex.Lexer;
import gpucc.frontend.lex.Spellings;
import gpucc.frontend.lex.Token;
import gpucc.frontend.lex.TokenKind;
import gpucc.frontend.source.Location;
import gpucc.frontend.source.SourceFile;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Adds the classes of extended lambdas to the device side's tokens, as the host rewriter does on
 * its side. Later stages then see only ordinary class templates.
 */
public final class DeviceHoister {
  private final Plan plan;
  private final Keywords keywords = new Keywords(Dialect.CXX);
  private final Spellings spellings = new Spellings();

  /** What to put before each token, by its index. */
  private final Map<Integer, List<Token>> insertions = new HashMap<>();

  private DeviceHoister(Plan plan) {
    this.plan = plan;
  }

  /** The plan's tokens with the added classes. */
  public static List<Token> hoist(Plan plan, Diagnostics diagnostics) {
    for (int index : plan.uncapturable) {
      Token name = plan.tokens.get(index);
      diagnostics.report(name.span(), BoundaryMessage.UNCAPTURABLE, name.text());
    }
    DeviceHoister hoister = new DeviceHoister(plan);
    for (Closure closure : plan.closures) hoister.insert(closure);
    List<Token> result = new ArrayList<>();
    for (Token token : plan.tree.tokens()) {
      for (Token added : hoister.insertions.getOrDefault(token.index(), List.of())) {
        result.add(added.placed(result.size(), added.kind()));
      }
      result.add(token.placed(result.size(), token.kind()));
    }
    return result;
  }

  private void insert(Closure closure) {
    Location place = closure.syntax().span().first();
    List<Token> added =
        insertions.computeIfAbsent(closure.place().outermostStart(), _ -> new ArrayList<>());
    for (Fragment fragment : new ClosureText(plan, closure).deviceDefinition()) {
      switch (fragment) {
        case Fragment.Source(Range range) -> added.addAll(plan.tokens.slice(range));
        case Fragment.Text(String text) -> {
          SourceFile file =
              new SourceFile("<closure>", text.getBytes(StandardCharsets.ISO_8859_1), false);
          Lexer lexer = new Lexer(file, spellings, new Diagnostics());
          for (Token token = lexer.next(); !token.is(TokenKind.END_OF_FILE); token = lexer.next()) {
            added.add(new Token(keywords.classify(token), token.text(), Token.SPACE_BEFORE, place));
          }
        }
      }
    }
  }
}
