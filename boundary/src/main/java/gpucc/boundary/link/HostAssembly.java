package gpucc.boundary.link;

import gpucc.boundary.rewrite.LayoutProbes;
import gpucc.ir.Constant;
import gpucc.ir.GlobalVariable;
import gpucc.ir.Module;
import gpucc.irgen.host.HostModuleGenerator;
import gpucc.irgen.host.X86Writer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The host compiler's assembly for a rewritten file. It shows which kernels host code instantiated
 * and which variables it refers to. The host module joins it in the same file, where it can name
 * symbols of internal linkage.
 */
public final class HostAssembly {
  /** How the symbol of {@code __gpucc_launch<id, sizes...>} begins. */
  static final String LAUNCH = "_Z14__gpucc_launchIJ";

  private static final String TYPE = "\t.type\t";

  /** A kernel's host function, the id of its definition, and the sizes of its arguments there. */
  public record Kernel(String symbol, long id, List<Long> argumentSizes) {
    /** Reads the template arguments {@code Lm8ELm4E} in the symbol of the launch that it calls. */
    static Kernel of(String symbol, String launch) {
      List<Long> numbers = new ArrayList<>();
      for (int at = LAUNCH.length();
          launch.startsWith("Lm", at);
          at = launch.indexOf('E', at) + 1) {
        numbers.add(Long.parseLong(launch, at + 2, launch.indexOf('E', at), 10));
      }
      return new Kernel(symbol, numbers.removeFirst(), numbers);
    }
  }

  private record LaunchCall(int start, int end, String kernel) {}

  private final String text;
  private final List<Kernel> kernels = new ArrayList<>();
  private final List<LaunchCall> calls = new ArrayList<>();
  private @Nullable Set<String> referenced;

  /** The text has one byte in each character. */
  public HostAssembly(String text) {
    this.text = text;
    for (int at = text.indexOf(LAUNCH); at >= 0; at = text.indexOf(LAUNCH, at + 1)) {
      int line = text.lastIndexOf('\n', at) + 1;
      if (text.startsWith("\t.", line)) continue;
      String kernel = enclosingFunction(at);
      int end = symbolEnd(at);
      calls.add(new LaunchCall(at, end, kernel));
      if (kernels.isEmpty() || !kernels.getLast().symbol().equals(kernel)) {
        kernels.add(Kernel.of(kernel, text.substring(at, end)));
      }
    }
  }

  public List<Kernel> kernels() {
    return kernels;
  }

  private String enclosingFunction(int offset) {
    int type = text.lastIndexOf(TYPE, text.lastIndexOf("@function", offset)) + TYPE.length();
    // clang quotes a name that is not ASCII.
    int start = text.charAt(type) == '"' ? type + 1 : type;
    return text.substring(start, symbolEnd(start));
  }

  /** By the symbol of each layout probe, its constants by their names. */
  Map<String, Map<String, Long>> layouts() {
    Map<String, Map<String, Long>> layouts = new LinkedHashMap<>();
    String prefix = LayoutProbes.CONSTANT;
    for (int at = text.indexOf(prefix); at >= 0; at = text.indexOf(prefix, at + 1)) {
      // g++ copies ".set NAME, VALUE", and clang may write "NAME = VALUE".
      int end = symbolEnd(at);
      String value = text.substring(end, lineEnd(end)).replaceAll("#.*|[^-0-9]", "");
      layouts
          .computeIfAbsent(enclosingFunction(at), _ -> new HashMap<>())
          .put(text.substring(at + prefix.length(), end), Long.parseLong(value));
    }
    return layouts;
  }

  private int symbolEnd(int start) {
    int end = start;
    while (end < text.length() && isInSymbol(text.charAt(end))) end++;
    return end;
  }

  private static boolean isInSymbol(char c) {
    return c >= 0x80 || c == '_' || c == '.' || c == '$' || Character.isLetterOrDigit(c);
  }

  /** The symbols that instructions and data refer to; debug information does not count. */
  public synchronized Set<String> referencedSymbols() {
    if (referenced != null) return referenced;
    Set<String> symbols = new LinkedHashSet<>();
    boolean inDebugSection = false;
    for (int line = 0, end; line < text.length(); line = end + 1) {
      end = lineEnd(line);
      if (text.charAt(line) != '\t') continue;
      if (text.startsWith("\t.section", line)
          || text.startsWith("\t.text", line)
          || text.startsWith("\t.data", line)) {
        inDebugSection = text.startsWith("\t.section\t.debug", line);
      } else if (!inDebugSection
          && (!text.startsWith("\t.", line) || text.startsWith("\t.quad", line))) {
        addOperandSymbols(symbolEnd(line + 1), end, symbols);
      }
    }
    referenced = symbols;
    return symbols;
  }

  private void addOperandSymbols(int start, int end, Set<String> symbols) {
    int at = start;
    while (at < end && text.charAt(at) != '#') {
      char first = text.charAt(at);
      // $ marks an immediate, which may be a symbol. Registers, numbers and @PLT are skipped whole.
      boolean startsWord = first != '$' && (isInSymbol(first) || first == '%' || first == '@');
      int after = startsWord ? symbolEnd(at + 1) : at + 1;
      if (first == '_' || first >= 0x80 || Character.isLetter(first)) {
        symbols.add(text.substring(at, after));
      }
      at = after;
    }
  }

  private int lineEnd(int line) {
    int end = text.indexOf('\n', line);
    return end < 0 ? text.length() : end;
  }

  /**
   * The assembly with a host module added. A shadow that the host compiler has defined keeps that
   * storage, and takes the module's linkage.
   *
   * @param aliases for each symbol that the host compiler spells differently, the module's name
   */
  public String merge(Module module, Map<String, String> aliases) {
    StringBuilder linked = new StringBuilder(text.length() + 4096);
    int copied = 0;
    for (LaunchCall call : calls) {
      linked
          .append(text, copied, call.start())
          .append(X86Writer.quoted(HostModuleGenerator.stubSymbol(call.kernel())));
      copied = call.end();
    }
    linked.append(text, copied, text.length());
    for (Map.Entry<String, String> alias : aliases.entrySet()) {
      rename(linked, alias.getKey(), alias.getValue());
    }
    Set<String> shadows = new HashSet<>();
    for (GlobalVariable variable : module.variables()) {
      if (variable.initializer() instanceof Constant.Undef) shadows.add(variable.name());
    }
    Set<String> adopted = new HashSet<>();
    StringBuilder merged =
        shadows.isEmpty() ? linked : withoutBindings(linked.toString(), shadows, adopted);
    X86Writer.append(merged, module, adopted);
    return merged.toString();
  }

  private static void rename(StringBuilder assembly, String from, String to) {
    for (int at = assembly.indexOf(from); at >= 0; at = assembly.indexOf(from, at + 1)) {
      int end = at + from.length();
      if (!isInSymbol(assembly.charAt(end))) assembly.replace(at, end, to);
    }
  }

  /** Drops the directives that give the shadows a linkage, and notes which of them are defined. */
  private static StringBuilder withoutBindings(
      String assembly, Set<String> shadows, Set<String> defined) {
    StringBuilder kept = new StringBuilder(assembly.length() + 4096);
    for (int start = 0, end; start < assembly.length(); start = end) {
      end = assembly.indexOf('\n', start) + 1;
      if (end == 0) end = assembly.length();
      if (assembly.charAt(start) == '\t' && assembly.charAt(start + 1) != '.') {
        kept.append(assembly, start, end);
      } else {
        kept.append(withoutBinding(assembly.substring(start, end), shadows, defined));
      }
    }
    return kept;
  }

  private static String withoutBinding(String line, Set<String> shadows, Set<String> defined) {
    if (!line.startsWith("\t")) {
      String label = line.substring(0, Math.max(0, line.indexOf(':')));
      if (shadows.contains(label)) defined.add(label);
      return line;
    }
    int operands = line.indexOf('\t', 1) + 1;
    int end = operands;
    while (end < line.length() && isInSymbol(line.charAt(end))) end++;
    int group = line.lastIndexOf(",comdat");
    if (group > 0
        && shadows.contains(line.substring(line.lastIndexOf(',', group - 1) + 1, group))) {
      // The linker must not discard the storage in favour of another file's.
      return line.substring(0, line.lastIndexOf(',', group - 1))
              .replace("G\"", "\"")
              .replace("GR\"", "R\"")
              .replace("Gw\"", "w\"")
          + "\n";
    }
    if (!shadows.contains(line.substring(operands, end))) return line;
    if (line.startsWith("\t.comm")) defined.add(line.substring(operands, end));
    boolean binds =
        line.startsWith("\t.globl") || line.startsWith("\t.weak") || line.startsWith("\t.hidden");
    return binds ? "" : line.replace("@gnu_unique_object", "@object");
  }
}
