package gpucc.driver.link;

import gpucc.sema.abi.Symbol;
import gpucc.sema.abi.SymbolParser;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Objects of format 1 have a hash in a symbol where a function template's signature has a dependent
 * expression. Such a symbol takes the name of the one in a newer object that agrees with it in all
 * else, so that the two objects share that instance.
 */
final class FirstFormatSymbols {
  private static final String HASH = "__dependent_";
  private static final Pattern SYMBOL = Pattern.compile("(?<=@\"?)_Z[\\w$]+");

  private final Map<String, Symbol> current = new HashMap<>();
  private final Map<String, String> renamed = new HashMap<>();

  FirstFormatSymbols(List<String> modules) {
    for (String module : modules) {
      for (Matcher found = SYMBOL.matcher(module); found.find(); ) {
        Symbol symbol = areIn(found.group()) ? null : SymbolParser.parse(found.group());
        if (symbol != null) current.put(found.group(), symbol);
      }
    }
  }

  static boolean areIn(String text) {
    return text.contains(HASH);
  }

  String migrate(String module) {
    return SYMBOL
        .matcher(module)
        .replaceAll(
            found ->
                Matcher.quoteReplacement(renamed.computeIfAbsent(found.group(), this::rename)));
  }

  private String rename(String old) {
    Symbol symbol = areIn(old) ? SymbolParser.parse(old) : null;
    List<String> matching = new ArrayList<>();
    for (Map.Entry<String, Symbol> candidate : current.entrySet()) {
      if (symbol != null && agree(symbol, candidate.getValue())) matching.add(candidate.getKey());
    }
    return matching.size() == 1 ? matching.getFirst() : old;
  }

  /** Compares two symbols part by part. A hash in the old one matches whatever is in its place. */
  private static boolean agree(@Nullable Symbol old, @Nullable Symbol now) {
    if (old == null || now == null || old.equals(now)) return Objects.equals(old, now);
    return switch (old) {
      case Symbol.Fundamental(String name) -> name.startsWith(HASH);
      case Symbol.Phrase(_, List<Symbol> operands)
          when !operands.isEmpty() && operands.getFirst() instanceof Symbol.Name(String name) ->
          name.startsWith(HASH);
      case Symbol.Function(Symbol name, Symbol signature) ->
          now instanceof Symbol.Function it
              && agree(name, it.name())
              && agree(signature, it.signature());
      case Symbol.Signature(Symbol result, List<Symbol> parameters, String qualifiers) ->
          now instanceof Symbol.Signature it
              && qualifiers.equals(it.qualifiers())
              && agree(result, it.result())
              && agree(parameters, it.parameters());
      case Symbol.Local(Symbol function, Symbol entity, int namesakes) ->
          now instanceof Symbol.Local it
              && namesakes == it.namesakes()
              && agree(function, it.function())
              && agree(entity, it.entity());
      case Symbol.Nested(Symbol scope, Symbol member) ->
          now instanceof Symbol.Nested it && agree(scope, it.scope()) && agree(member, it.member());
      case Symbol.Specialization(Symbol template, List<Symbol> arguments) ->
          now instanceof Symbol.Specialization it
              && agree(template, it.template())
              && agree(arguments, it.arguments());
      case Symbol.Qualified(Symbol type, String words) ->
          now instanceof Symbol.Qualified it
              && words.equals(it.qualifiers())
              && agree(type, it.type());
      case Symbol.Indirect(Symbol target, String sigil) ->
          now instanceof Symbol.Indirect it
              && sigil.equals(it.sigil())
              && agree(target, it.target());
      case Symbol.Array(Symbol element, Symbol length) ->
          now instanceof Symbol.Array it
              && agree(element, it.element())
              && agree(length, it.length());
      case Symbol.Expansion(Symbol pattern) ->
          now instanceof Symbol.Expansion it && agree(pattern, it.pattern());
      case Symbol.Pack(List<Symbol> elements) ->
          now instanceof Symbol.Pack it && agree(elements, it.elements());
      default -> false;
    };
  }

  private static boolean agree(List<Symbol> old, List<Symbol> now) {
    boolean all = old.size() == now.size();
    for (int i = 0; all && i < old.size(); i++) all = agree(old.get(i), now.get(i));
    return all;
  }
}
