package gpucc.driver.device;

import gpucc.boundary.plan.DeviceHoister;
import gpucc.boundary.plan.Plan;
import gpucc.driver.job.Compiled;
import gpucc.driver.job.Failure;
import gpucc.driver.job.Options;
import gpucc.driver.job.Session;
import gpucc.frontend.ast.SyntaxTree;
import gpucc.frontend.diagnostics.Diagnostics;
import gpucc.frontend.diagnostics.FatalError;
import gpucc.frontend.lex.Dialect;
import gpucc.frontend.lex.Token;
import gpucc.frontend.lex.TokenKind;
import gpucc.frontend.parse.Parser;
import gpucc.frontend.preprocess.HostQuestions;
import gpucc.frontend.preprocess.Libraries;
import gpucc.frontend.preprocess.Preprocessed;
import gpucc.frontend.preprocess.Preprocessor;
import gpucc.frontend.preprocess.PreprocessorOptions;
import gpucc.frontend.preprocess.PreprocessorOptions.MacroOption;
import gpucc.frontend.source.SourceFile;
import gpucc.ir.Module;
import gpucc.irgen.DeviceModuleGenerator;
import gpucc.irgen.DeviceOptions;
import gpucc.irgen.Roots;
import gpucc.isa.Family;
import gpucc.isa.Opcode;
import gpucc.isa.Processor;
import gpucc.isa.Target;
import gpucc.sema.Language;
import gpucc.sema.Sema;
import gpucc.sema.TranslationUnit;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Takes the device side of a source file from text to IR. */
public final class DeviceFrontEnd {
  /** A file as some targets see it. One without a host side has no plan. */
  public record Analysis(List<Token> tokens, TranslationUnit unit, @Nullable Plan plan) {}

  /** A run of the preprocessor, with what it assumed about the host's macros. */
  private record Run(Target target, HostQuestions questions) {}

  /** Parsing so many in vain would cost more than waiting for the host's macros. */
  private static final int MANY_TOKENS = 200_000;

  private final Options options;
  private final Session session;
  private final SourceFile source;
  private final Language language;
  private final Diagnostics diagnostics;
  private final HostPreprocessor host;
  private HostMacros hostMacros;
  private boolean asksForClang;
  private boolean posesAsClang;
  private boolean forbidsContraction;
  private @Nullable HostLibrary library;
  private final IdentityHashMap<Preprocessed, Run> runs = new IdentityHashMap<>();

  public DeviceFrontEnd(
      Options options,
      Session session,
      SourceFile source,
      Language language,
      HostPreprocessor host,
      Diagnostics diagnostics) {
    this.options = options;
    this.session = session;
    this.source = source;
    this.language = language;
    this.diagnostics = diagnostics;
    this.host = host;
    this.hostMacros = new HostMacros(host);
  }

  /** From now on, device code reads this library in place of gpucc's small headers. */
  public void read(HostLibrary hostLibrary) {
    library = hostLibrary;
    runs.clear();
  }

  public List<MacroOption> hostSideMacros(Target target) {
    List<MacroOption> macros = Macros.host(language, target, options);
    if (posesAsClang) macros.addAll(0, Macros.CLANG);
    return macros;
  }

  /** Whether the program has asked if its compiler is clang, and been told no. */
  public boolean asksForClang() {
    return asksForClang && !posesAsClang && !options.hostCompiler.contains("clang");
  }

  /** The device side learns these macros from the host's preprocessor, as it does all others. */
  public void poseAsClang() {
    posesAsClang = true;
    hostMacros = new HostMacros(host);
  }

  public Session session() {
    return session;
  }

  public Language language() {
    return language;
  }

  private Dialect dialect() {
    return language.isOpenCl() ? Dialect.OPENCL : options.cxxDialect();
  }

  Preprocessed preprocess(Target target) {
    return preprocess(target, false);
  }

  /**
   * With {@code mayAssume}, the result is only for {@link #analyze}, which replaces it if it proves
   * wrong.
   */
  public Preprocessed preprocess(Target target, boolean mayAssume) {
    int reported = diagnostics.all().size();
    while (true) {
      HostQuestions questions = new HostQuestions(hostMacros.answers);
      try {
        Preprocessed result = runPreprocessor(target, questions);
        boolean assumes =
            mayAssume
                && !questions.wasCutShort()
                && diagnostics.all().size() == reported
                && result.tokens().size() < MANY_TOKENS;
        if (assumes || hostMacros.confirms(questions)) {
          runs.put(result, new Run(target, questions));
          return result;
        }
      } catch (FatalError error) {
        if (hostMacros.confirms(questions)) throw error;
      }
      diagnostics.keepFirst(reported);
    }
  }

  private Preprocessed runPreprocessor(Target target, HostQuestions questions) {
    List<String> directories = Headers.userDirectories(options.includeDirectories);
    directories.addAll(Headers.userDirectories(options.systemDirectories));
    List<String> first = new ArrayList<>();
    first.add(
        language.isOpenCl()
            ? Headers.openClPrelude(session.home())
            : options.standalone == null
                ? Headers.prelude(session.home())
                : Headers.runTimePrelude(session.home()));
    first.addAll(options.forcedIncludes);
    List<String> bundled = Headers.bundled(session.home(), library);
    List<MacroOption> macros = Macros.device(language, target, options, library);
    PreprocessorOptions settings =
        new PreprocessorOptions(
            dialect(),
            directories,
            bundled,
            language.isOpenCl()
                ? Libraries.NONE
                : Headers.libraries(session.home(), options, macros),
            macros,
            first,
            name -> Sema.hasBuiltin(name, builtinSet(target)),
            options.standalone);
    try {
      return session.timed(
          "preprocess for " + target,
          () -> Preprocessor.run(source, settings, questions, diagnostics));
    } finally {
      asksForClang |= questions.hasTested("__clang__");
      if (!language.isOpenCl() && options.standalone == null) {
        hostMacros.ask(questions, hostSideMacros(target));
      }
    }
  }

  /** Whether two targets see the same program, and so can share one analysis. */
  public static boolean sameProgram(Preprocessed one, Preprocessed other) {
    if (one.tokens().size() != other.tokens().size()) return false;
    for (int i = 0; i < one.tokens().size(); i++) {
      if (!one.tokens().get(i).text().equals(other.tokens().get(i).text())) return false;
    }
    return true;
  }

  /** The user's own files among those that were read. */
  public static List<String> usersFiles(Preprocessed preprocessed) {
    List<String> names = new ArrayList<>();
    for (SourceFile file : preprocessed.files()) {
      if (!file.isBundled() && !file.name().startsWith("<")) names.add(file.name());
    }
    return names;
  }

  /** What {@code -E} prints. */
  public byte[] print(Preprocessed preprocessed) {
    return options.listsMacros
        ? Compiled.bytesOf(preprocessed.macros().get())
        : preprocessed.print(!options.omitsLineMarkers);
  }

  /** Preprocesses again if the host's macros turn out to matter. */
  public Analysis analyze(Preprocessed preprocessed) {
    Run run = Objects.requireNonNull(runs.get(preprocessed));
    int reported = diagnostics.all().size();
    try {
      Analysis analysis = analyzeTokens(preprocessed);
      if (hostMacros.confirms(run.questions())) return analysis;
    } catch (Failure | FatalError error) {
      boolean mayLackMacros =
          !language.isOpenCl()
              && options.standalone == null
              && run.questions().extendToCode(diagnostics.all());
      if (hostMacros.confirms(run.questions()) && !mayLackMacros) throw error;
    }
    diagnostics.keepFirst(reported);
    return analyze(preprocess(run.target()));
  }

  private Analysis analyzeTokens(Preprocessed preprocessed) {
    requireNoErrors();
    forbidsContraction = language.isOpenCl() && turnsContractionOff(preprocessed.tokens());
    boolean narrows = language.isOpenCl() && options.singlePrecisionConstants;
    SyntaxTree tree =
        parse(narrows ? SingleConstants.narrow(preprocessed.tokens()) : preprocessed.tokens());
    Plan plan = plan(tree);
    if (plan == null || plan.closures.isEmpty()) return analyze(tree, plan);
    SyntaxTree withClosures = parse(DeviceHoister.hoist(plan, diagnostics));
    return analyze(withClosures, plan(withClosures));
  }

  /** Contraction is never required, so the pragma may count for the whole file. */
  private static boolean turnsContractionOff(List<Token> tokens) {
    for (Token token : tokens) {
      if (token.is(TokenKind.PRAGMA) && token.text().endsWith(" FP_CONTRACT OFF")) return true;
    }
    return false;
  }

  private SyntaxTree parse(List<Token> tokens) {
    return session.timed("parse", () -> Parser.parse(tokens, dialect(), diagnostics));
  }

  private @Nullable Plan plan(SyntaxTree tree) {
    return language.isOpenCl() || options.standalone != null
        ? null
        : session.timed("plan the boundary", () -> new Plan(tree));
  }

  public Analysis analyzeAgain(Analysis earlier) {
    return analyze(parse(earlier.tokens()), earlier.plan());
  }

  /** The symbols of the kernels that host code instantiates, if Sema can tell them. */
  public @Nullable List<String> launchedKernels(Analysis analysis) {
    SyntaxTree tree = Parser.parse(analysis.tokens(), dialect(), new Diagnostics());
    return session
        .timed(
            "search for launches", () -> Optional.ofNullable(Sema.launchedKernels(tree, language)))
        .orElse(null);
  }

  private Analysis analyze(SyntaxTree tree, @Nullable Plan plan) {
    TranslationUnit unit =
        session.timed("analyse", () -> Sema.analyze(tree, language, diagnostics));
    requireNoErrors();
    return new Analysis(tree.tokens(), unit, plan);
  }

  public Module generate(TranslationUnit unit, Roots roots, Target target) {
    requireNoErrors();
    Module module =
        session.timed(
            "generate IR for " + target,
            () -> DeviceModuleGenerator.generate(unit, roots, settings(target), diagnostics));
    requireNoErrors();
    AtomicPromises.mark(module, options.device);
    return module;
  }

  DeviceOptions settings(Target target) {
    Options.Device device = options.device;
    return new DeviceOptions(
        source.name(),
        target.waveSize(),
        device.relocatable,
        device.fastMath && !device.preciseDivision && !device.preciseRoots,
        device.contract && !forbidsContraction,
        device.flushDenormals,
        new DeviceOptions.OpenCl(
            options.openClVersion,
            device.kernelArgumentNames,
            device.preciseDivision,
            options.standalone != null),
        wrapsSigned(),
        device.maxThreads);
  }

  private boolean wrapsSigned() {
    List<String> flags = options.hostFlags;
    return flags.lastIndexOf("-fwrapv") > flags.lastIndexOf("-fno-wrapv")
        || flags.lastIndexOf("-fno-strict-overflow") > flags.lastIndexOf("-fstrict-overflow");
  }

  public void requireNoErrors() {
    if (diagnostics.hasErrors()) throw Failure.reported();
  }

  /** The name under which Sema's table lists the target's builtins. */
  private static String builtinSet(Target target) {
    if (target.processor() == Processor.GFX9_4_GENERIC) return "gfx9-4";
    boolean hasDots = target.family() == Family.GFX1010 && target.has(Opcode.V_DOT4_I32_I8);
    return (hasDots ? Family.GFX1030 : target.family()).name().toLowerCase(Locale.ROOT);
  }
}
