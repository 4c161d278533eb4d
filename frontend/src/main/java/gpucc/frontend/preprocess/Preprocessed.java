package gpucc.frontend.preprocess;

import gpucc.frontend.lex.Token;
import gpucc.frontend.source.SourceFile;
import java.util.List;

/**
 * The preprocessor's output.
 *
 * @param tokens ends with END_OF_FILE
 * @param files every file read, each once, the main file first
 */
public record Preprocessed(List<Token> tokens, List<SourceFile> files) {
  /** The text that {@code -E} prints, with line markers. */
  public byte[] print() {
    return new TokenPrinter().print(tokens, files);
  }
}
