package gpucc.frontend.parse;

import gpucc.frontend.ast.Decl;
import gpucc.frontend.ast.SyntaxTree;
import gpucc.frontend.diagnostics.Diagnostics;
import gpucc.frontend.lex.Dialect;
import gpucc.frontend.lex.Token;
import gpucc.frontend.preprocess.Preprocessor;
import gpucc.frontend.preprocess.PreprocessorOptions;
import gpucc.frontend.source.SourceFile;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Parses the preprocessor's tokens. Function bodies wait until they are asked for. */
public final class Parser {
  private Parser() {}

  /** Starts loading the grammar on another thread, to overlap with preprocessing. */
  public static void warmUp() {
    Thread.ofPlatform().daemon().start(() -> Objects.requireNonNull(Grammar._ATN));
  }

  /** Parses a file's declarations. Syntax errors in bodies go to the same diagnostics, later. */
  public static SyntaxTree parse(List<Token> tokens, Diagnostics diagnostics) {
    return parse(tokens, Dialect.CXX, diagnostics);
  }

  /** The same for any dialect. OpenCL has no host code, so every syntax error is reported. */
  public static SyntaxTree parse(List<Token> tokens, Dialect dialect, Diagnostics diagnostics) {
    ParsedFile file = new ParsedFile(tokens, dialect, diagnostics);
    List<Decl> declarations = new ArrayList<>();
    file.parserAt(0, file.global).file(declarations);
    return new SyntaxTree(declarations, tokens, dialect, file.landmarks);
  }

  /**
   * Parses the host's view of a file, without the declarations of its system headers. It reports
   * only input past a limit; all else is for the host compiler to judge.
   */
  public static SyntaxTree parseTolerantly(
      List<Token> tokens, Dialect dialect, Diagnostics diagnostics) {
    ParsedFile file = new ParsedFile(tokens, dialect, diagnostics);
    List<Decl> declarations = new ArrayList<>();
    file.tolerantParserAt(0, file.global).file(declarations);
    return new SyntaxTree(declarations, tokens, dialect, file.landmarks);
  }

  /** Preprocesses and parses C++ text that needs no headers. */
  public static SyntaxTree parse(SourceFile file, Diagnostics diagnostics) {
    return parse(
        Preprocessor.run(file, PreprocessorOptions.PLAIN, diagnostics).tokens(), diagnostics);
  }
}
