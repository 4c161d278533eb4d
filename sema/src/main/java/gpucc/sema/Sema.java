package gpucc.sema;

import gpucc.frontend.ast.SyntaxTree;
import gpucc.frontend.diagnostics.Diagnostics;
import gpucc.sema.analysis.AnalysedUnit;
import gpucc.sema.analysis.LaunchSearch;
import gpucc.sema.builtin.Builtins;
import gpucc.sema.expression.BuiltinCalls;
import gpucc.sema.expression.Traits;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The entry to semantic analysis. */
public final class Sema {
  private Sema() {}

  /** Declares everything in a file, and checks the user's kernels and device functions. */
  public static TranslationUnit analyze(
      SyntaxTree tree, Language language, Diagnostics diagnostics) {
    return AnalysedUnit.of(tree, language, diagnostics);
  }

  /**
   * The symbols of the kernels that host code instantiates, or null if only the host compiler can
   * tell. It parses host functions, so the tree must be one whose diagnostics are dropped.
   */
  public static @Nullable List<String> launchedKernels(SyntaxTree tree, Language language) {
    return LaunchSearch.run(tree, language);
  }

  /** Whether device code may use a builtin function or type trait on a family of GPUs. */
  public static boolean hasBuiltin(String name, String family) {
    if (Builtins.isForOtherTargets(name, family)) return false;
    return BuiltinCalls.isBuiltin(name) || Traits.isKnown(name);
  }
}
