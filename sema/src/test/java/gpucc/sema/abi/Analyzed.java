package gpucc.sema.abi;

import static org.junit.jupiter.api.Assertions.assertFalse;

import gpucc.frontend.diagnostics.Diagnostics;
import gpucc.frontend.parse.Parser;
import gpucc.frontend.preprocess.Preprocessor;
import gpucc.frontend.preprocess.PreprocessorOptions;
import gpucc.frontend.source.SourceFile;
import gpucc.sema.Language;
import gpucc.sema.Sema;
import gpucc.sema.TranslationUnit;
import gpucc.sema.model.Entity;

/** Source text that Sema accepted, without gpucc's headers. */
public record Analyzed(TranslationUnit unit) {
  private static final String KEYWORDS =
      "#define __device__ __attribute__((device))\n#define __global__ __attribute__((global))\n";

  public static Analyzed of(String source) {
    Diagnostics diagnostics = new Diagnostics();
    var tokens =
        Preprocessor.run(
                SourceFile.of("test.cu", KEYWORDS + source), PreprocessorOptions.PLAIN, diagnostics)
            .tokens();
    TranslationUnit unit =
        Sema.analyze(Parser.parse(tokens, diagnostics), Language.CUDA, diagnostics);
    assertFalse(diagnostics.hasErrors(), () -> diagnostics.render(false));
    return new Analyzed(unit);
  }

  public <T extends Entity> T find(Class<T> kind, String name) {
    return kind.cast(unit.lookup(unit.globalNamespace(), name).getFirst());
  }
}
