package gpucc.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import gpucc.driver.device.DeviceFrontEnd;
import gpucc.driver.device.HostPreprocessor;
import gpucc.driver.job.Listener;
import gpucc.driver.job.Options;
import gpucc.driver.job.Session;
import gpucc.frontend.diagnostics.Diagnostics;
import gpucc.frontend.diagnostics.FatalError;
import gpucc.frontend.lex.Dialect;
import gpucc.frontend.parse.Parser;
import gpucc.frontend.preprocess.Preprocessed;
import gpucc.frontend.preprocess.Preprocessor;
import gpucc.frontend.preprocess.PreprocessorOptions;
import gpucc.frontend.preprocess.PreprocessorOptions.Define;
import gpucc.frontend.preprocess.Standalone;
import gpucc.frontend.source.SourceFile;
import gpucc.ir.CompileException;
import gpucc.ir.Verifier;
import gpucc.ir.text.IrParser;
import gpucc.irgen.DeviceOptions;
import gpucc.irgen.PtxModuleGenerator;
import gpucc.isa.Target;
import gpucc.sema.Language;
import gpucc.sema.Sema;
import gpucc.sema.TranslationUnit;
import gpucc.testing.Project;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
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

  /** The reader and the translator of PTX modules. Their result must be valid IR. */
  public static final class Ptx {
    private static final Session SESSION =
        new Session(
            Project.home(),
            new Listener() {
              @Override
              public void report(byte[] text) {}

              @Override
              public void toolPrinted(byte[] output, byte[] messages, boolean failed) {}

              @Override
              public void took(String job, long nanoseconds) {}

              @Override
              public void crashed(Throwable problem) {}
            });

    private static final DeviceOptions SETTINGS =
        new DeviceOptions(
            "fuzz.ptx",
            64,
            false,
            false,
            true,
            false,
            new DeviceOptions.OpenCl(120, false, false, false),
            false,
            1024);

    /** Analysing the device library takes far longer than reading an input. */
    private static final Map<String, TranslationUnit> LIBRARIES = new HashMap<>();

    private Ptx() {}

    private static TranslationUnit analysed(SourceFile library) {
      Options options = new Options();
      options.standalone = new Standalone(Map.of(), false);
      DeviceFrontEnd frontEnd =
          new DeviceFrontEnd(
              options, SESSION, library, Language.CUDA, HostPreprocessor.NONE, new Diagnostics());
      return frontEnd.analyze(frontEnd.preprocess(Target.parse("gfx942"), false)).unit();
    }

    public static void fuzzerTestOneInput(byte[] input) {
      Diagnostics diagnostics = new Diagnostics();
      try {
        PtxModuleGenerator reader =
            new PtxModuleGenerator(new SourceFile("fuzz.ptx", input, false), diagnostics);
        SourceFile source = reader.librarySource();
        TranslationUnit library =
            LIBRARIES.computeIfAbsent(source.text(0, source.bytes().length), _ -> analysed(source));
        Verifier.verify(reader.generate(library, SETTINGS));
      } catch (FatalError e) {
        diagnostics.render(false);
      }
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
