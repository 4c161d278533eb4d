package gpucc.irgen.host;

import gpucc.ir.Constant;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a file's host module tells the runtime about its device code. */
public record Registrations(List<Kernel> kernels, List<Shadow> variables) {
  /** A kernel, whose handle is the host function {@code hostSymbol}. */
  public record Kernel(String hostSymbol, String deviceSymbol) {}

  /** Who can name a shadow when device code is relocatable. */
  public enum Scope {
    FILE,
    MERGED,
    PROGRAM
  }

  /** Where a variable lives on the device. */
  public enum Kind {
    GLOBAL,
    CONSTANT,
    MANAGED
  }

  /**
   * A device variable, which host code names by the address of {@code hostSymbol}.
   *
   * @param initialValue for a managed variable to which the host compiler gives none
   */
  public record Shadow(
      String hostSymbol,
      String deviceSymbol,
      long size,
      int alignment,
      Kind kind,
      Scope scope,
      @Nullable Constant initialValue) {}

  /** What either registers: targets may see different kernels and variables. */
  public Registrations union(Registrations other) {
    Set<Kernel> allKernels = new LinkedHashSet<>(kernels);
    allKernels.addAll(other.kernels);
    Map<String, Shadow> allVariables = new LinkedHashMap<>();
    for (Shadow shadow : variables) allVariables.put(shadow.hostSymbol(), shadow);
    for (Shadow shadow : other.variables) allVariables.putIfAbsent(shadow.hostSymbol(), shadow);
    return new Registrations(List.copyOf(allKernels), List.copyOf(allVariables.values()));
  }

  public boolean isEmpty() {
    return kernels.isEmpty() && variables.isEmpty();
  }
}
