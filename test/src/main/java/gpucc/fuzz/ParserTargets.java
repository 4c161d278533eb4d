package gpucc.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import gpucc.frontend.diagnostics.Diagnostics;
import gpucc.frontend.diagnostics.FatalError;
import gpucc.frontend.lex.Dialect;
import gpucc.frontend.parse.Parser;
import gpucc.frontend.preprocess.Preprocessed;
import gpucc.frontend.preprocess.Preprocessor;
import gpucc.frontend.preprocess.PreprocessorOptions;
import gpucc.frontend.preprocess.PreprocessorOptions.Define;
import gpucc.frontend.source.SourceFile;
import gpucc.ir.CompileException;
import gpucc.ir.text.IrParser;
import gpucc.sema.Language;
import gpucc.sema.Sema;
import java.util.List;
import java.util.Objects;

/** Jazzer's entry points. Whatever the bytes, a reader may only accept them or report an error. */
public final class ParserTargets {
  private static final PreprocessorOptions CUDA =
      new PreprocessorOptions(
          Dialect.CXX,
          List.of(),
          List.of(),
          List.of(
              new Define("__global__=__attribute__((global))"),
              new Define("__device__=__attribute__((device))"),
              new Define("__host__=__attribute__((host))"),
              new Define("__shared__=__attribute__((shared))")),
          List.of());

  private ParserTargets() {}

  /** Random text must not make the preprocessor open the machine's files. */
  private static boolean includes(byte[] input) {
    return new String(input, ISO_8859_1).replaceAll("\\\\\\s*", "").contains("include");
  }

  /** The preprocessor and its printer. */
  public static final class Macros {
    private Macros() {}

    public static void fuzzerTestOneInput(byte[] input) {
      if (includes(input)) return;
      Diagnostics diagnostics = new Diagnostics();
      try {
        Preprocessor.run(new SourceFile("fuzz.cu", input, false), CUDA, diagnostics).print(true);
      } catch (FatalError e) {
        diagnostics.renderSarif();
      }
      diagnostics.render(false);
    }
  }

  /** The parser, and Sema, which asks it for the bodies. */
  public static final class Cuda {
    private Cuda() {}

    public static void fuzzerTestOneInput(byte[] input) {
      if (includes(input)) return;
      Diagnostics diagnostics = new Diagnostics();
      try {
        Preprocessed file =
            Preprocessor.run(new SourceFile("fuzz.cu", input, false), CUDA, diagnostics);
        Sema.analyze(Parser.parse(file.tokens(), diagnostics), Language.CUDA, diagnostics);
      } catch (FatalError e) {
        diagnostics.renderSarif();
      }
      diagnostics.render(false);
    }
  }

  /** The reader of LLVM's text form. */
  public static final class Ir {
    private Ir() {}

    public static void fuzzerTestOneInput(byte[] input) {
      try {
        IrParser.parse(new String(input, ISO_8859_1), "fuzz.ll");
      } catch (CompileException e) {
        Objects.requireNonNull(e.getMessage());
      }
    }
  }
}
