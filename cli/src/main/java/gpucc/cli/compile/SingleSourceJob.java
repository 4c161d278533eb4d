package gpucc.cli.compile;

import gpucc.cli.compile.DeviceFrontEnd.Analysis;
import gpucc.cli.jobs.Failure;
import gpucc.cli.jobs.Output;
import gpucc.cli.jobs.Session;
import gpucc.cli.link.DeviceObject;
import gpucc.cli.options.Request;
import gpucc.cli.options.Request.Goal;
import gpucc.cli.options.Request.Sides;
import gpucc.frontend.diagnostics.Diagnostics;
import gpucc.frontend.parse.Parser;
import gpucc.frontend.preprocess.Preprocessed;
import gpucc.frontend.source.SourceFile;
import gpucc.ir.Global;
import gpucc.ir.Module;
import gpucc.ir.text.IrPrinter;
import gpucc.irgen.Roots;
import gpucc.irgen.host.Exports;
import gpucc.irgen.host.HostAssembly;
import gpucc.irgen.host.HostModuleGenerator;
import gpucc.irgen.host.Registrations;
import gpucc.irgen.host.X86Writer;
import gpucc.isa.Target;
import gpucc.sema.Language;
import gpucc.sema.host.VariableFate;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Compiles a CUDA or HIP file. The host compiler starts first and runs beside the device side,
 * which waits for it only where it alone knows what to emit. Its answer is always checked in the
 * end, and the device side is compiled again if it shows a use that Sema missed.
 */
public final class SingleSourceJob {
  /** The program as some of the targets see it. */
  private record View(
      Preprocessed preprocessed, Analysis analysis, Exports exports, List<Target> targets) {}

  private final Request request;
  private final Session session;
  private final SourceFile source;
  private final Diagnostics diagnostics;
  private final List<Target> targets;
  private final DependencyRule rule;
  private final HostCompiler hostCompiler;
  private final DeviceBackEnd backEnd;
  private final @Nullable String unitId;
  private final List<View> views = new ArrayList<>();
  private HostSide host;
  private DeviceFrontEnd frontEnd;
  private boolean askedHost;

  public SingleSourceJob(
      Request request,
      Session session,
      SourceFile source,
      boolean isHip,
      List<Target> targets,
      DependencyRule rule,
      Diagnostics diagnostics) {
    this.request = request;
    this.session = session;
    this.source = source;
    this.diagnostics = diagnostics;
    this.rule = rule;
    this.targets = targets;
    this.hostCompiler = new HostCompiler(request, session);
    this.backEnd = new DeviceBackEnd(request, session, diagnostics);
    this.unitId = request.device.relocatable ? DeviceObject.unitId(request, source.name()) : null;
    Language language = isHip || HipDetection.isEvident(source) ? Language.HIP : Language.CUDA;
    this.host =
        new HostSide(
            hostCompiler, source.name(), Macros.host(language, targets.getFirst(), request), rule);
    this.frontEnd = new DeviceFrontEnd(request, session, source, language, diagnostics);
  }

  public void run(Output output) {
    List<Preprocessed> preprocessed = preprocess();
    if (request.goal == Goal.PREPROCESS) {
      writePreprocessed(preprocessed, output);
    } else if (request.goal != Goal.DEPENDENCIES) {
      analyze(preprocessed);
      compile(output);
    }
    if (!request.dependencies.wanted) return;
    host.preprocessed();
    List<String> files = new ArrayList<>();
    for (Preprocessed one : preprocessed) files.addAll(DeviceFrontEnd.usersFiles(one));
    rule.write(files);
  }

  private List<Preprocessed> preprocess() {
    if (request.sides != Sides.DEVICE) {
      host.startPreprocessing();
      if (request.goal.compareTo(Goal.CHECK) > 0) host.startCompiling(HostSide.Depth.CODE);
    } else if (mayLaunchTemplates()) {
      host.startPreprocessing();
    }
    Parser.warmUp();
    boolean isOnlyAnalysed =
        targets.size() == 1 && request.goal != Goal.PREPROCESS && !request.dependencies.wanted;
    List<Preprocessed> all = new ArrayList<>();
    for (Target target : targets) {
      Preprocessed preprocessed = frontEnd.preprocess(target, isOnlyAnalysed);
      if (frontEnd.language() == Language.CUDA && HipDetection.isHip(preprocessed)) {
        if (request.dependencies.wanted) host.preprocessorFailed();
        host =
            new HostSide(
                hostCompiler,
                source.name(),
                Macros.host(Language.HIP, targets.getFirst(), request),
                rule);
        frontEnd = new DeviceFrontEnd(request, session, source, Language.HIP, diagnostics);
        return preprocess();
      }
      all.add(preprocessed);
    }
    frontEnd.requireNoErrors();
    return all;
  }

  /** A guess, so that the host compiler's answer comes sooner if it is needed. */
  private boolean mayLaunchTemplates() {
    String text = source.text(0, source.bytes().length);
    return request.goal.compareTo(Goal.CHECK) >= 0 && text.contains("template");
  }

  /** Both sides follow one another, so that a cache that hashes the text sees every change. */
  private void writePreprocessed(List<Preprocessed> preprocessed, Output output) {
    ByteArrayOutputStream text = new ByteArrayOutputStream();
    Path buildId = session.home().resolve(Session.BUILD_ID);
    if (Files.exists(buildId)) {
      // ccache sees only the launcher, which stays the same when the compiler changes.
      String quoted = buildId.toString().replace("\\", "\\\\").replace("\"", "\\\"");
      text.writeBytes(
          ("# 1 \"" + quoted + "\"\n#pragma gpucc build ").getBytes(StandardCharsets.UTF_8));
      text.writeBytes(Session.read(buildId));
    }
    if (request.sides != Sides.HOST) {
      for (Preprocessed one : preprocessed) text.writeBytes(one.print());
    }
    if (request.sides != Sides.DEVICE) text.writeBytes(Session.read(host.preprocessed()));
    output.write(text.toByteArray());
  }

  private void analyze(List<Preprocessed> preprocessed) {
    for (int i = 0; i < targets.size(); i++) {
      viewOf(preprocessed.get(i)).targets().add(targets.get(i));
    }
    boolean needsHost = false;
    for (View view : views) needsHost |= view.exports().needsHostCompiler();
    if (needsHost) {
      askHost();
    } else if (request.goal == Goal.CHECK && request.sides != Sides.DEVICE) {
      host.startCompiling(HostSide.Depth.CHECK);
    }
  }

  private View viewOf(Preprocessed preprocessed) {
    for (View view : views) {
      if (DeviceFrontEnd.sameProgram(view.preprocessed(), preprocessed)) return view;
    }
    Analysis analysis;
    try {
      analysis = frontEnd.analyze(preprocessed);
    } catch (Failure failure) {
      // The device side passes over a missing <header>, and so finds only its consequences.
      if (host.preprocessorFailed()) host.preprocessed();
      throw failure;
    }
    Exports exports = new Exports(analysis.unit(), analysis.templates(), unitId, diagnostics);
    views.add(new View(preprocessed, analysis, exports, new ArrayList<>()));
    return views.getLast();
  }

  /** Whether the host compiler's answer changes what the device side must hold. */
  private boolean askHost() {
    if (askedHost) return false;
    askedHost = true;
    HostAssembly assembly = host.assembly();
    boolean changed = false;
    for (View view : views) {
      Roots before = view.exports().roots();
      view.exports().addFrom(assembly);
      changed |= !before.equals(view.exports().roots());
    }
    frontEnd.requireNoErrors();
    return changed;
  }

  private void compile(Output output) {
    List<DeviceModule> modules = generate();
    if (request.goal == Goal.CHECK) {
      if (request.sides != Sides.DEVICE) host.check();
      explainVariables(modules);
    } else if (request.sides == Sides.DEVICE) {
      explainVariables(modules);
      backEnd.writeAlone(modules, output);
    } else {
      Set<String> emitted = symbolsOf(modules);
      byte[] deviceCode = deviceCode(modules);
      if (askHost()) {
        modules = generate();
        emitted = symbolsOf(modules);
        deviceCode = deviceCode(modules);
      }
      explainVariables(emitted);
      writeHostSide(deviceCode, output);
    }
  }

  private List<DeviceModule> generate() {
    List<DeviceModule> modules = new ArrayList<>();
    for (View view : views) {
      if (request.device.internalize) {
        view.exports().keepOnlyExternals(Set.of());
        view.exports()
            .keepOnlyExternals(symbolsOf(List.of(generate(view, view.targets().getFirst()))));
      }
      for (Target target : view.targets()) modules.add(generate(view, target));
    }
    return modules;
  }

  private DeviceModule generate(View view, Target target) {
    String replacement = request.device.replacementIr;
    if (replacement == null) {
      return new DeviceModule(
          frontEnd.generate(view.analysis().unit(), view.exports().roots(), target), target);
    }
    return new DeviceModule(
        DeviceOnlyJob.parse(new SourceFile(replacement, Session.read(Path.of(replacement)), false)),
        target);
  }

  private static Set<String> symbolsOf(List<DeviceModule> modules) {
    Set<String> symbols = new HashSet<>();
    for (DeviceModule code : modules) {
      for (Global variable : code.module().variables()) {
        if (!variable.isDeclaration()) symbols.add(variable.name());
      }
    }
    return symbols;
  }

  private void explainVariables(List<DeviceModule> modules) {
    explainVariables(symbolsOf(modules));
  }

  private void explainVariables(Set<String> emitted) {
    if (!request.device.explainVariables) return;
    Exports exports = views.getFirst().exports();
    for (VariableFate fate : exports.variables()) {
      System.err.println(fate.explain(emitted.contains(exports.deviceSymbol(fate))));
    }
  }

  private byte[] deviceCode(List<DeviceModule> modules) {
    if (request.sides == Sides.HOST) return new byte[1];
    return unitId == null
        ? backEnd.bundle(modules)
        : DeviceObject.of(unitId, source.name(), request.device, modules).toBytes();
  }

  private void writeHostSide(byte[] deviceCode, Output output) {
    Registrations registrations = new Registrations(List.of(), List.of());
    Map<String, String> aliases = new LinkedHashMap<>();
    for (View view : views) {
      registrations = registrations.union(view.exports().registrations());
      aliases.putAll(view.exports().managedAliases());
    }
    Module module =
        unitId == null
            ? HostModuleGenerator.whole(source.name(), registrations, deviceCode)
            : HostModuleGenerator.relocatable(source.name(), registrations, unitId);
    if (request.emitLlvm) {
      output.write(IrPrinter.print(module));
      return;
    }
    String assembly = host.assembly().merge(module, aliases);
    if (unitId != null && request.sides == Sides.BOTH) {
      assembly += X86Writer.unloadedSection(DeviceObject.SECTION, deviceCode);
    }
    if (request.goal == Goal.ASSEMBLY) {
      output.write(assembly);
    } else {
      hostCompiler.assemble(assembly, output);
    }
  }
}
