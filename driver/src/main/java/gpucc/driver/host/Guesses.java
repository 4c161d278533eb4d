package gpucc.driver.host;

import gpucc.driver.host.HostSide.Step;
import gpucc.sema.abi.Demangler;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/**
 * Settles which unmarked lambdas become classes: exactly those that kernels receive. The first
 * guess is nearly always right, and a wrong one costs further runs of the host compiler.
 */
final class Guesses {
  private final Set<String> all;

  /** The unlikely ones, which are tried only if the others do not suffice. */
  private final Set<String> remote;

  /** Compiles with some guesses withdrawn. */
  private final Function<Set<String>, Step> compile;

  private final Function<Step, List<String>> kernelsOf;

  Guesses(
      Set<String> all,
      Set<String> remote,
      Function<Set<String>, Step> compile,
      Function<Step, List<String>> kernelsOf) {
    this.all = all;
    this.remote = remote;
    this.compile = compile;
    this.kernelsOf = kernelsOf;
  }

  /** With {@code hasAssembly}, the kernels of a step can be read. */
  Step settle(boolean hasAssembly) {
    Set<String> withdrawn = new HashSet<>(remote);
    Step step = compile.apply(withdrawn);
    if (!remote.isEmpty() && hasAssembly && !step.hasFailed() && hasPlainLambda(step)) {
      withdrawn.clear();
      step = compile.apply(withdrawn);
    }
    if (withdrawn.containsAll(all)) return step;
    if (step.hasFailed()) {
      Step plain = compile.apply(all);
      if (plain.hasFailed()) return step;
      step = plain;
      withdrawn.addAll(all);
      // Some guess breaks the program, so each is tried in turn.
      for (String guess : hasAssembly && hasPlainLambda(plain) ? all : Set.<String>of()) {
        withdrawn.remove(guess);
        Step trial = compile.apply(withdrawn);
        if (trial.hasFailed()) withdrawn.add(guess);
        else step = trial;
      }
    }
    if (!hasAssembly) return step;
    Set<String> unused = new HashSet<>(all);
    for (String kernel : kernelsOf.apply(step)) unused.removeIf(kernel::contains);
    return withdrawn.addAll(unused) ? compile.apply(withdrawn) : step;
  }

  private boolean hasPlainLambda(Step step) {
    for (String kernel : kernelsOf.apply(step)) {
      // clang names a lambda without linkage $_0.
      if (kernel.contains("$_") || Demangler.demangle(kernel).contains("{lambda")) return true;
    }
    return false;
  }
}
