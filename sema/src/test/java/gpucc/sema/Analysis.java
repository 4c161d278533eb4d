package gpucc.sema;

import gpucc.frontend.diagnostics.Diagnostic;
import gpucc.frontend.diagnostics.Diagnostics;
import gpucc.frontend.diagnostics.FatalError;
import gpucc.frontend.lex.Dialect;
import gpucc.frontend.parse.Parser;
import gpucc.frontend.preprocess.Preprocessor;
import gpucc.frontend.preprocess.PreprocessorOptions;
import gpucc.frontend.source.SourceFile;
import gpucc.testing.Project;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;

/** The result of analysing a file with the bundled standard headers but no CUDA prelude. */
record Analysis(@Nullable TranslationUnit result, Diagnostics diagnostics) {
  static final List<String> MARKERS = List.of("global", "device", "host", "shared", "constant");
  private static final List<String> ADDRESS_SPACES =
      List.of("global", "local", "constant", "private");
  private static final long STACK_BYTES = 256L << 20;

  static Analysis of(String text) {
    return of(SourceFile.of("test.hip", text));
  }

  static Analysis of(SourceFile file) {
    FutureTask<Analysis> task = new FutureTask<>(() -> run(file));
    new Thread(null, task, "analysis", STACK_BYTES).start();
    try {
      return task.get();
    } catch (InterruptedException | ExecutionException failure) {
      throw new AssertionError(failure);
    }
  }

  private static Analysis run(SourceFile file) {
    boolean isOpenCl = file.name().endsWith(".cl");
    Language version = file.name().endsWith("1.2.cl") ? Language.OPENCL_1_2 : Language.OPENCL_2_0;
    List<PreprocessorOptions.MacroOption> macros = new ArrayList<>();
    for (String marker : isOpenCl ? List.<String>of() : MARKERS) {
      macros.add(new PreprocessorOptions.Define(definition(marker)));
    }
    if (isOpenCl) {
      macros.add(new PreprocessorOptions.Define("kernel=__attribute__((opencl_kernel))"));
    }
    for (String space : isOpenCl ? ADDRESS_SPACES : List.<String>of()) {
      macros.add(new PreprocessorOptions.Define(space + "=__attribute__((opencl_" + space + "))"));
    }
    Dialect dialect =
        isOpenCl ? Dialect.OPENCL : isCxx20(file.name()) ? Dialect.CXX20 : Dialect.CXX;
    List<String> bundled =
        List.of(
            Project.headers().resolve("device-include").toString(),
            Project.headers().resolve("device-include/std").toString(),
            Project.headers().resolve("include").toString());
    Diagnostics diagnostics = new Diagnostics();
    try {
      var tokens =
          Preprocessor.run(
                  file,
                  new PreprocessorOptions(dialect, List.of(), bundled, macros, List.of()),
                  diagnostics)
              .tokens();
      return new Analysis(
          Sema.analyze(
              Parser.parse(tokens, dialect, diagnostics),
              isOpenCl ? version : Language.HIP,
              diagnostics),
          diagnostics);
    } catch (FatalError reported) {
      return new Analysis(null, diagnostics);
    }
  }

  static boolean isCxx20(String file) {
    return file.endsWith("-20.hip");
  }

  static String definition(String marker) {
    return "__" + marker + "__=__attribute__((" + marker + "))";
  }

  TranslationUnit unit() {
    return Objects.requireNonNull(result);
  }

  List<Diagnostic> errors() {
    return diagnostics.all().stream()
        .filter(diagnostic -> diagnostic.severity().isError())
        .toList();
  }

  String text() {
    return diagnostics.render(false);
  }
}
