package gpucc.driver.host;

import gpucc.boundary.link.HostAssembly;
import gpucc.boundary.link.SymbolDump;
import gpucc.boundary.rewrite.HostRewriter;
import gpucc.boundary.rewrite.HostText;
import gpucc.driver.device.Headers;
import gpucc.driver.device.Macros;
import gpucc.driver.host.Tools.Outcome;
import gpucc.driver.job.InputKind;
import gpucc.driver.job.Options;
import gpucc.driver.job.Task;
import gpucc.frontend.diagnostics.Diagnostics;
import gpucc.frontend.preprocess.PreprocessorOptions.MacroOption;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The host compiler's work on a CUDA or HIP file, which runs beside the device side's. Its messages
 * wait until they are asked for, so that an error that both sides find is shown once.
 */
public final class HostSide {
  /** How far the host compiler takes the rewritten text. */
  public enum Depth {
    CHECK("-fsyntax-only"),
    /** Only the names in the assembly count. Fortified headers do not compile at -O0. */
    SYMBOLS("-S", "-Og", "-g0", "-Wno-uninitialized"),
    CODE("-S");

    private final List<String> flags;

    Depth(String... flags) {
      this.flags = List.of(flags);
    }
  }

  record Step(Outcome outcome, Path result) {
    boolean hasFailed() {
      return outcome.status() != 0;
    }
  }

  /** The preprocessor's run, and its output, which is empty if it failed. */
  private record Expansion(Step step, HostText text) {}

  /** Below this, g++ takes about as long to dump its symbols as to optimise. */
  private static final int TOKENS_WORTH_A_DUMP = 40_000;

  private final Announcement announcement = new Announcement();
  private final HostCompiler compiler;
  private final Tools tools;
  private final String source;
  private final List<MacroOption> macros;
  private final FileList files;
  private final Diagnostics diagnostics;
  private @Nullable Task<Expansion> preprocessing;
  private @Nullable Task<Step> compilation;
  private @Nullable HostAssembly assembly;
  private Depth started = Depth.CHECK;
  private boolean reportedPreprocessing;

  public HostSide(
      HostCompiler compiler, String source, List<MacroOption> macros, Diagnostics diagnostics) {
    this.diagnostics = diagnostics;
    this.compiler = compiler;
    this.tools = compiler.tools();
    this.source = source;
    this.macros = macros;
    this.files = new FileList(compiler.options().listing, tools.workspace());
  }

  public void startPreprocessing() {
    preprocessing();
  }

  private Task<Expansion> preprocessing() {
    if (preprocessing == null) preprocessing = new Task<>(this::preprocess);
    return preprocessing;
  }

  /** Starts the host compiler, unless it is already going at least this far. */
  public Task<Step> startCompiling(Depth depth) {
    Task<Expansion> preprocessed = preprocessing();
    if (compilation == null || started.compareTo(depth) < 0) {
      started = depth;
      compilation =
          new Task<>(
              () -> {
                try {
                  return compile(preprocessed.await(), depth);
                } finally {
                  announcement.end();
                }
              });
    }
    return compilation;
  }

  /** If the host side has been started, waits until the host compiler has its text. */
  public void awaitRewriting() {
    if (compilation != null) announcement.awaitStart();
  }

  /** What the assembly will probably hold, if that can be known much sooner. */
  public @Nullable SymbolDump announcedSymbols() {
    return compilation == null ? null : announcement.symbols();
  }

  public boolean preprocessorFails() {
    return preprocessing().await().step().hasFailed();
  }

  /** Whether the host preprocessor, if it was started, has refused the file. */
  public boolean preprocessorFailed() {
    return preprocessing != null && preprocessorFails();
  }

  /** Waits for the preprocessor and shows its messages. */
  public Path preprocessed() {
    Step step = preprocessing().await().step();
    if (!reportedPreprocessing) step.outcome().report();
    reportedPreprocessing = true;
    return step.result();
  }

  public List<String> filesRead() {
    preprocessed();
    return files.read();
  }

  /** Whether the caller has waited for the host compiler, and its messages have been shown. */
  public boolean wasAsked() {
    return reportedPreprocessing;
  }

  public void check() {
    if (assembly == null) finish(Depth.CHECK);
  }

  public HostAssembly assembly() {
    if (assembly == null) assembly = read(finish(Depth.SYMBOLS));
    return assembly;
  }

  private Path finish(Depth depth) {
    Task<Step> task = startCompiling(depth);
    preprocessed();
    Step step = task.await();
    step.outcome().report();
    return step.result();
  }

  private Expansion preprocess() {
    Expansion plain = preprocess(Set.of());
    Set<String> implied =
        Macros.areForHip(macros) ? ImpliedHeaders.lackedBy(plain.text()) : Set.of();
    return implied.isEmpty() ? plain : preprocess(implied);
  }

  private Expansion preprocess(Set<String> standardHeaders) {
    List<String> command = compiler.command(InputKind.CXX);
    for (String header : standardHeaders) command.add("-D__GPUCC_IMPLIED_" + header);
    compiler.addPreprocessorFlags(
        command, macros, List.of(Headers.prelude(tools.session().home())));
    command.addAll(files.flags());
    Path result = tools.workspace().temporary(".ii");
    command.addAll(List.of("-E", "-x", "c++", source, "-o", result.toString()));
    Step step = new Step(tools.run(command), result);
    return new Expansion(step, new HostText(step.hasFailed() ? new byte[0] : Tools.read(result)));
  }

  private Step compile(Expansion preprocessed, Depth depth) {
    if (preprocessed.step().hasFailed()) return preprocessed.step();
    Options options = compiler.options();
    HostRewriter.Settings settings =
        new HostRewriter.Settings(
            options.cxxDialect(),
            options.device.relocatable,
            !options.hostCompiler.contains("clang"));
    HostRewriter rewriter =
        tools
            .session()
            .timed(
                "read the host side",
                () -> new HostRewriter(preprocessed.text(), settings, diagnostics));
    boolean dumps =
        depth == Depth.CODE
            && preprocessed.text().isFromGxx()
            && rewriter.tokenCount() > TOKENS_WORTH_A_DUMP;
    return new Guesses(
            rewriter.guesses(),
            rewriter.remoteGuesses(),
            withdrawn -> compile(rewriter, withdrawn, depth, dumps),
            step ->
                read(step.result()).kernels().stream().map(HostAssembly.Kernel::symbol).toList())
        .settle(depth != Depth.CHECK);
  }

  private static HostAssembly read(Path assembly) {
    return new HostAssembly(new String(Tools.read(assembly), StandardCharsets.ISO_8859_1));
  }

  private Step compile(HostRewriter rewriter, Set<String> withdrawn, Depth depth, boolean dumps) {
    byte[] rewritten =
        tools.session().timed("rewrite the host side", () -> rewriter.rewrite(withdrawn));
    List<String> command = compiler.command(InputKind.CXX);
    Path result = tools.workspace().temporary(".s");
    command.addAll(depth.flags);
    command.addAll(
        List.of(
            "-x",
            "c++-cpp-output",
            tools.temporary(".ii", rewritten).toString(),
            "-o",
            result.toString()));
    Path dump = dumps ? tools.workspace().temporary(".txt") : null;
    if (announcement.start(dump) && dump != null) command.add(SymbolDump.flag(dump.toString()));
    Step step = new Step(tools.run(command), result);
    announcement.end();
    String messages = new String(step.outcome().messages(), StandardCharsets.ISO_8859_1);
    return step.hasFailed() && rewriter.learnsFrom(messages)
        ? compile(rewriter, withdrawn, depth, dumps)
        : step;
  }
}
