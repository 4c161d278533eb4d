package gpucc.boundary.link;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The symbol table that g++ dumps when it has instantiated all templates, before it optimises. It
 * has an entry for each function, and the bodies follow it:
 *
 * <pre>
 * SYMBOL/17 (void k() [with T = int])
 *   Type: function definition analyzed
 *   References: VARIABLE/9 (addr)
 *   Calls: CALLEE/42 CALLEE/43
 * </pre>
 *
 * <p>GCC promises nothing about this format, so what is read here is only a guess.
 *
 * @param referenced the symbols that functions and initialisers refer to without calling them
 */
public record SymbolDump(List<HostAssembly.Kernel> kernels, Set<String> referenced) {
  public static String flag(String file) {
    return "-fdump-ipa-visibility=" + file;
  }

  /** Null if the text ends before the table does. */
  public static @Nullable SymbolDump read(String text) {
    int end = text.indexOf("\n{\n");
    if (end < 0) return null;
    List<HostAssembly.Kernel> kernels = new ArrayList<>();
    Set<String> referenced = new LinkedHashSet<>();
    String symbol = "";
    for (String line : text.substring(0, end).split("\n", -1)) {
      if (!line.startsWith(" ")) {
        symbol = withoutNumber(line);
      } else if (line.startsWith("  References: ")) {
        for (String word : line.split(" ", -1)) referenced.add(withoutNumber(word));
      } else if (line.startsWith("  Calls: ")) {
        int launch = line.indexOf(" " + HostAssembly.LAUNCH);
        if (launch < 0) continue;
        kernels.addFirst(HostAssembly.Kernel.of(symbol, line.substring(launch + 1)));
      }
    }
    return new SymbolDump(kernels, referenced);
  }

  private static String withoutNumber(String name) {
    return name.substring(0, Math.max(0, name.indexOf('/')));
  }
}
