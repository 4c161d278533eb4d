package gpucc.frontend.parse;

import gpucc.frontend.diagnostics.Diagnostics;
import gpucc.frontend.lex.Dialect;
import gpucc.frontend.lex.Token;
import gpucc.frontend.lex.TokenKind;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What all the parsers of one file share: its bodies are parsed one by one, long after the rest.
 */
final class ParsedFile {
  private static final int SALVAGE_PER_TOKEN = 64;

  final TokenArray tokens;
  final Dialect dialect;
  final Diagnostics diagnostics;
  final Scope global = new Scope(Scope.Kind.NAMESPACE, null);

  /** The {@code <} tokens that open template arguments. */
  final BitSet argumentOpeners = new BitSet();

  /** The {@code <} tokens that cannot, although they look as if they did. */
  final BitSet comparisons = new BitSet();

  /** For a {@code <}, the index after its {@code >}, or -1 if it has none. */
  final Map<Integer, Integer> angleEnds = new HashMap<>();

  final Landmarks landmarks;

  /** How many more tokens {@link Salvage} may read in vain, which keeps its time linear. */
  long salvageBudget;

  private @Nullable Set<String> templateNames;

  ParsedFile(List<Token> source, Dialect dialect, Diagnostics diagnostics) {
    this.tokens = new TokenArray(source, diagnostics);
    this.landmarks = new Landmarks(tokens);
    this.dialect = dialect;
    this.diagnostics = diagnostics;
    this.salvageBudget = (long) SALVAGE_PER_TOKEN * tokens.size();
  }

  Grammar parserAt(int position, Scope scope) {
    Grammar parser = new Grammar(new Cursor(this, position, scope));
    parser.setInterpreter(new GreedyPredictor(parser));
    return parser;
  }

  Grammar tolerantParserAt(int position, Scope scope) {
    Grammar parser = parserAt(position, scope);
    parser.tolerate();
    return parser;
  }

  /** Whether any template in the file has this name; for members of classes that are unknown. */
  boolean isTemplateName(String name) {
    if (templateNames == null) {
      templateNames = new HashSet<>();
      for (int start : tokens.templateKeywords()) {
        if (tokens.is(start + 1, TokenKind.LESS)) {
          templateNames.add(Outline.of(tokens, start).name());
        }
      }
    }
    return templateNames.contains(name);
  }
}
