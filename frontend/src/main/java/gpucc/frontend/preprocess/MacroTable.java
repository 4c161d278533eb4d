package gpucc.frontend.preprocess;

import gpucc.frontend.lex.Token;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The defined macros. The text of bundled headers is shielded from the program's, so that {@code
 * -DN=64} cannot break them; only {@code #ifdef} and reserved names on the command line get
 * through.
 */
final class MacroTable {
  private final Map<String, Macro> macros = new HashMap<>(4096);

  /** For each name that the program has changed, what bundled headers still see. */
  private final Map<String, @Nullable Macro> shielded = new HashMap<>();

  /** The macro as the program and {@code #ifdef} see it. */
  @Nullable Macro get(String name) {
    return macros.get(name);
  }

  /** The macro that an identifier stands for where it is. */
  @Nullable Macro at(Token name) {
    String text = name.text();
    if (name.isBundled() && shielded.containsKey(text)) return shielded.get(text);
    return macros.get(text);
  }

  Set<String> names() {
    return macros.keySet();
  }

  /** A {@code #define} for each macro that has a fixed text, in the order of their names. */
  String directives() {
    Map<String, Macro> sorted = new TreeMap<>(macros);
    BuiltinMacros.NAMES.forEach(sorted::remove);
    return sorted.values().stream().map(Macro::directive).collect(Collectors.joining());
  }

  void setBuiltin(String name, Macro macro) {
    macros.put(name, macro);
  }

  /** Defines a macro, or with null removes it, on behalf of a directive. */
  void set(String name, @Nullable Macro macro, Token directive) {
    boolean isOption = directive.file().name().equals(PredefinedMacros.COMMAND_LINE);
    if (directive.isBundled() || (isOption && name.startsWith("_"))) {
      shielded.remove(name);
    } else if (!shielded.containsKey(name)) {
      shielded.put(name, macros.get(name));
    }
    if (macro == null) macros.remove(name);
    else macros.put(name, macro);
  }
}
