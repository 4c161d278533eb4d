package gpucc.cli.compile;

import gpucc.cli.jobs.Failure;
import gpucc.cli.jobs.JobLog;
import gpucc.cli.jobs.Session;
import gpucc.cli.options.Request;
import gpucc.frontend.ast.SyntaxTree;
import gpucc.frontend.diagnostics.Diagnostics;
import gpucc.frontend.host.closure.DeviceHoister;
import gpucc.frontend.host.outline.HostTemplates;
import gpucc.frontend.lex.Dialect;
import gpucc.frontend.lex.Token;
import gpucc.frontend.parse.Parser;
import gpucc.frontend.preprocess.Preprocessed;
import gpucc.frontend.preprocess.Preprocessor;
import gpucc.frontend.preprocess.PreprocessorOptions;
import gpucc.frontend.source.SourceFile;
import gpucc.ir.Module;
import gpucc.irgen.DeviceModuleGenerator;
import gpucc.irgen.DeviceOptions;
import gpucc.irgen.Roots;
import gpucc.isa.Target;
import gpucc.sema.Language;
import gpucc.sema.Sema;
import gpucc.sema.TranslationUnit;
import java.util.ArrayList;
import java.util.List;

/** Takes the device side of a source file from text to IR. */
record DeviceFrontEnd(
    Request request,
    Session session,
    SourceFile source,
    Language language,
    Diagnostics diagnostics) {
  /** A file as some targets see it. */
  record Analysis(TranslationUnit unit, HostTemplates templates) {}

  private Dialect dialect() {
    return language.isOpenCl() ? Dialect.OPENCL : Dialect.CXX;
  }

  Preprocessed preprocess(Target target) {
    List<String> directories = Headers.userDirectories(request.includeDirectories);
    directories.addAll(Headers.userDirectories(request.systemDirectories));
    List<String> first = new ArrayList<>();
    first.add(
        language.isOpenCl()
            ? Headers.openClPrelude(session.home())
            : Headers.prelude(session.home()));
    first.addAll(request.forcedIncludes);
    List<String> bundled =
        List.of(Headers.deviceOnly(session.home()), Headers.shared(session.home()));
    PreprocessorOptions options =
        new PreprocessorOptions(
            dialect(), directories, bundled, Macros.device(language, target, request), first);
    return session
        .log()
        .timed("preprocess for " + target, () -> Preprocessor.run(source, options, diagnostics));
  }

  /** Whether two targets see the same program, and so can share one analysis. */
  static boolean sameProgram(Preprocessed one, Preprocessed other) {
    if (one.tokens().size() != other.tokens().size()) return false;
    for (int i = 0; i < one.tokens().size(); i++) {
      if (!one.tokens().get(i).text().equals(other.tokens().get(i).text())) return false;
    }
    return true;
  }

  /** The user's own files among those that were read. */
  static List<String> usersFiles(Preprocessed preprocessed) {
    List<String> names = new ArrayList<>();
    for (SourceFile file : preprocessed.files()) {
      if (!file.isBundled() && !file.name().startsWith("<")) names.add(file.name());
    }
    return names;
  }

  Analysis analyze(Preprocessed preprocessed) {
    requireNoErrors();
    JobLog log = session.log();
    DeviceHoister.Result hoisted =
        language.isOpenCl()
            ? new DeviceHoister.Result(preprocessed.tokens(), HostTemplates.NONE)
            : log.timed(
                "hoist extended lambdas",
                () -> DeviceHoister.hoist(preprocessed.tokens(), diagnostics));
    List<Token> tokens = hoisted.tokens();
    SyntaxTree tree = log.timed("parse", () -> Parser.parse(tokens, dialect(), diagnostics));
    TranslationUnit unit = log.timed("analyse", () -> Sema.analyze(tree, language, diagnostics));
    requireNoErrors();
    return new Analysis(unit, hoisted.templates());
  }

  Module generate(TranslationUnit unit, Roots roots, Target target) {
    requireNoErrors();
    Request.Device device = request.device;
    DeviceOptions options =
        new DeviceOptions(
            source.name(),
            target.waveSize(),
            device.relocatable,
            device.fastMath,
            device.contract,
            device.flushDenormals,
            device.kernelArgumentNames);
    Module module =
        session
            .log()
            .timed(
                "generate IR for " + target,
                () -> DeviceModuleGenerator.generate(unit, roots, options, diagnostics));
    requireNoErrors();
    return module;
  }

  void requireNoErrors() {
    if (diagnostics.hasErrors()) throw Failure.reported();
  }
}
