package gpucc.sema;

import gpucc.frontend.ast.SyntaxTree;
import gpucc.frontend.diagnostics.Diagnostics;
import gpucc.sema.analysis.AnalysedUnit;

/** The entry to semantic analysis. */
public final class Sema {
  private Sema() {}

  /** Declares everything in a file, and checks the user's kernels and device functions. */
  public static TranslationUnit analyze(
      SyntaxTree tree, Language language, Diagnostics diagnostics) {
    return AnalysedUnit.of(tree, language, diagnostics);
  }
}
