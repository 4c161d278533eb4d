package gpucc.frontend.parse;

import gpucc.frontend.ast.SyntaxTree;
import gpucc.frontend.diagnostics.Diagnostics;
import gpucc.frontend.lex.Token;
import gpucc.frontend.preprocess.Preprocessor;
import gpucc.frontend.preprocess.PreprocessorOptions;
import gpucc.frontend.source.SourceFile;
import java.util.List;

/** Parses the preprocessor's tokens. Function bodies wait until they are asked for. */
public final class Parser {
  private Parser() {}

  /** Parses a file's declarations. Syntax errors in bodies go to the same diagnostics, later. */
  public static SyntaxTree parse(List<Token> tokens, Diagnostics diagnostics) {
    throw new UnsupportedOperationException("the parser is not written yet");
  }

  /** Preprocesses and parses C++ text that needs no headers. */
  public static SyntaxTree parse(SourceFile file, Diagnostics diagnostics) {
    return parse(
        Preprocessor.run(file, PreprocessorOptions.PLAIN, diagnostics).tokens(), diagnostics);
  }
}
