package gpucc.cli.compile;

import gpucc.cli.jobs.Session;
import gpucc.cli.jobs.Session.Outcome;
import gpucc.cli.jobs.Task;
import gpucc.cli.options.InputKind;
import gpucc.frontend.host.HostRewriter;
import gpucc.frontend.preprocess.PreprocessorOptions.MacroOption;
import gpucc.irgen.host.HostAssembly;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The host compiler's work on a CUDA or HIP file, which runs beside the device side's. Its messages
 * wait until they are asked for, so that an error that both sides find is shown once.
 */
final class HostSide {
  /** How far the host compiler takes the rewritten text. */
  enum Depth {
    CHECK("-fsyntax-only"),
    /** Only the names in the assembly count. Fortified headers do not compile at -O0. */
    SYMBOLS("-S", "-Og", "-g0", "-Wno-uninitialized"),
    CODE("-S");

    private final List<String> flags;

    Depth(String... flags) {
      this.flags = List.of(flags);
    }
  }

  record Step(Outcome outcome, Path result) {}

  private final HostCompiler compiler;
  private final Session session;
  private final String source;
  private final List<MacroOption> macros;
  private final DependencyRule rule;
  private @Nullable Task<Step> preprocessing;
  private @Nullable Task<Step> compilation;
  private @Nullable HostAssembly assembly;
  private Depth started = Depth.CHECK;
  private boolean reportedPreprocessing;

  HostSide(HostCompiler compiler, String source, List<MacroOption> macros, DependencyRule rule) {
    this.compiler = compiler;
    this.session = compiler.session();
    this.source = source;
    this.macros = macros;
    this.rule = rule;
  }

  Task<Step> startPreprocessing() {
    if (preprocessing == null) preprocessing = new Task<>(this::preprocess);
    return preprocessing;
  }

  /** Starts the host compiler, unless it is already going at least this far. */
  Task<Step> startCompiling(Depth depth) {
    Task<Step> preprocessed = startPreprocessing();
    if (compilation == null || started.compareTo(depth) < 0) {
      started = depth;
      compilation = new Task<>(() -> compile(preprocessed.await(), depth));
    }
    return compilation;
  }

  /** Whether the host preprocessor, if it was started, has refused the file. */
  boolean preprocessorFailed() {
    return preprocessing != null && preprocessing.await().outcome().status() != 0;
  }

  /** Waits for the preprocessor and shows its messages. */
  Path preprocessed() {
    Step step = startPreprocessing().await();
    if (!reportedPreprocessing) step.outcome().report();
    reportedPreprocessing = true;
    return step.result();
  }

  /** Whether the caller has waited for the host compiler, and its messages have been shown. */
  boolean wasAsked() {
    return reportedPreprocessing;
  }

  void check() {
    if (assembly == null) finish(Depth.CHECK);
  }

  HostAssembly assembly() {
    if (assembly == null) {
      assembly =
          new HostAssembly(
              new String(Session.read(finish(Depth.SYMBOLS)), StandardCharsets.ISO_8859_1));
    }
    return assembly;
  }

  private Path finish(Depth depth) {
    Task<Step> task = startCompiling(depth);
    preprocessed();
    Step step = task.await();
    step.outcome().report();
    return step.result();
  }

  private Step preprocess() {
    List<String> command = compiler.command(InputKind.CXX);
    compiler.addPreprocessorFlags(command, macros, List.of(Headers.prelude(session.home())));
    command.addAll(rule.flags());
    Path result = session.workspace().temporary(".ii");
    command.addAll(List.of("-E", "-x", "c++", source, "-o", result.toString()));
    return new Step(session.run(command), result);
  }

  private Step compile(Step preprocessed, Depth depth) {
    if (preprocessed.outcome().status() != 0) return preprocessed;
    boolean relocatable = compiler.request().device.relocatable;
    byte[] rewritten =
        session
            .log()
            .timed(
                "rewrite the host side",
                () -> HostRewriter.rewrite(Session.read(preprocessed.result()), relocatable));
    List<String> command = compiler.command(InputKind.CXX);
    Path result = session.workspace().temporary(".s");
    command.addAll(depth.flags);
    command.addAll(
        List.of(
            "-x",
            "c++-cpp-output",
            session.temporary(".ii", rewritten).toString(),
            "-o",
            result.toString()));
    return new Step(session.run(command), result);
  }
}
