package gpucc.frontend.preprocess;

import gpucc.frontend.diagnostics.Diagnostics;
import gpucc.frontend.source.SourceFile;

/** Turns a file into the tokens that the parser reads. */
public final class Preprocessor {
  private Preprocessor() {}

  /** Preprocesses a file. A missing header or an exceeded limit throws FatalError. */
  public static Preprocessed run(
      SourceFile file, PreprocessorOptions options, Diagnostics diagnostics) {
    throw new UnsupportedOperationException("the preprocessor is not written yet");
  }
}
