package gpucc.frontend.preprocess;

import gpucc.frontend.lex.Token;
import gpucc.frontend.source.SourceFile;
import java.util.List;
import java.util.function.Supplier;

/**
 * The preprocessor's output.
 *
 * @param tokens ends with END_OF_FILE
 * @param files every file read, each once, the main file first
 * @param macros the definitions that hold at the end, as {@code -dM} prints them
 */
public record Preprocessed(List<Token> tokens, List<SourceFile> files, Supplier<String> macros) {
  /** The text that {@code -E} prints. */
  public byte[] print(boolean withLineMarkers) {
    return new TokenPrinter(withLineMarkers).print(tokens, files);
  }
}
