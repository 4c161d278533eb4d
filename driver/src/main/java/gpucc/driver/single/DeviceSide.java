package gpucc.driver.single;

import gpucc.boundary.link.Exports;
import gpucc.boundary.link.HostAssembly;
import gpucc.boundary.link.SymbolDump;
import gpucc.driver.device.DeviceFrontEnd;
import gpucc.driver.device.DeviceFrontEnd.Analysis;
import gpucc.driver.device.DeviceModule;
import gpucc.driver.device.DeviceOnlyJob;
import gpucc.driver.device.PtxFrontEnd;
import gpucc.driver.host.HostSide;
import gpucc.driver.host.Tools;
import gpucc.driver.job.InputKind;
import gpucc.driver.job.Options;
import gpucc.driver.job.Session;
import gpucc.frontend.diagnostics.Diagnostics;
import gpucc.frontend.preprocess.Preprocessed;
import gpucc.frontend.source.SourceFile;
import gpucc.ir.Global;
import gpucc.irgen.Roots;
import gpucc.irgen.host.Registrations;
import gpucc.isa.Target;
import gpucc.sema.host.VariableFate;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A CUDA or HIP file as its targets see it, and what it exports to the host side. */
final class DeviceSide {
  /** Targets that see the same tokens share one analysis. */
  private record View(
      Preprocessed preprocessed, Analysis analysis, Exports exports, List<Target> targets) {}

  private final Options options;
  private final DeviceFrontEnd frontEnd;
  private final @Nullable String unitId;
  private final Diagnostics diagnostics;
  private final List<View> views = new ArrayList<>();
  private Set<String> emitted = Set.of();
  private boolean isComplete;

  DeviceSide(
      Options options, DeviceFrontEnd frontEnd, @Nullable String unitId, Diagnostics diagnostics) {
    this.options = options;
    this.frontEnd = frontEnd;
    this.unitId = unitId;
    this.diagnostics = diagnostics;
  }

  void analyze(Target target, Preprocessed preprocessed) {
    for (View view : views) {
      if (DeviceFrontEnd.sameProgram(view.preprocessed(), preprocessed)) {
        view.targets().add(target);
        return;
      }
    }
    views.add(view(preprocessed, frontEnd.analyze(preprocessed), new ArrayList<>(List.of(target))));
  }

  private View view(Preprocessed preprocessed, Analysis analysis, List<Target> targets) {
    Exports exports =
        new Exports(analysis.unit(), Objects.requireNonNull(analysis.plan()), unitId, diagnostics);
    return new View(preprocessed, analysis, exports, targets);
  }

  /** Whether what is exported so far is likely to be incomplete. */
  boolean needsHost() {
    for (View view : views) {
      if (view.exports().needsHostCompiler()) return true;
    }
    return false;
  }

  /** Exports the kernels that host code instantiates, if that is all and if Sema can tell them. */
  boolean foreseeLaunches() {
    for (View view : views) {
      if (!view.exports().lacksOnlyUsersKernels()) return false;
    }
    List<String> symbols = frontEnd.launchedKernels(views.getFirst().analysis());
    if (symbols == null) return false;
    for (View view : views) view.exports().foresee(symbols);
    return true;
  }

  /** Exports what the host compiler announces while it still runs, if it does. */
  boolean expectLaunches(HostSide host) {
    SymbolDump announced = host.announcedSymbols();
    if (announced == null) return false;
    for (View view : views) view.exports().expect(announced);
    frontEnd.requireNoErrors();
    return true;
  }

  /** Starts again from the tokens, since a unit reports the errors of each function only once. */
  void forgetLaunches() {
    views.replaceAll(
        view -> view(view.preprocessed(), frontEnd.analyzeAgain(view.analysis()), view.targets()));
  }

  /** Whether the host compiler's answer changes what the device side must hold. */
  boolean completeFrom(HostAssembly assembly) {
    if (isComplete) return false;
    isComplete = true;
    boolean changed = false;
    for (View view : views) {
      Roots before = view.exports().roots();
      view.exports().addFrom(assembly);
      changed |= !before.equals(view.exports().roots());
    }
    frontEnd.requireNoErrors();
    return changed;
  }

  List<DeviceModule> generate() {
    List<DeviceModule> modules = new ArrayList<>();
    for (View view : views) {
      if (options.device.internalize) {
        view.exports().keepOnlyExternals(Set.of());
        view.exports()
            .keepOnlyExternals(variablesOf(List.of(generate(view, view.targets().getFirst()))));
      }
      for (Target target : view.targets()) modules.add(generate(view, target));
    }
    emitted = variablesOf(modules);
    return modules;
  }

  private DeviceModule generate(View view, Target target) {
    String replacement = options.device.replacementIr;
    if (replacement == null) {
      return new DeviceModule(
          frontEnd.generate(view.analysis().unit(), view.exports().roots(), target), target);
    }
    SourceFile file = new SourceFile(replacement, Tools.read(Path.of(replacement)), false);
    return InputKind.ofFile(replacement, null) == InputKind.PTX
        ? new PtxFrontEnd(file, frontEnd.session(), diagnostics).generate(target)
        : new DeviceModule(DeviceOnlyJob.parse(file), target);
  }

  private static Set<String> variablesOf(List<DeviceModule> modules) {
    Set<String> symbols = new HashSet<>();
    for (DeviceModule code : modules) {
      for (Global variable : code.module().variables()) {
        if (!variable.isDeclaration()) symbols.add(variable.name());
      }
    }
    return symbols;
  }

  /** Says what became of each variable in the modules that were generated last, if asked to. */
  void explainVariables(Session session) {
    if (!options.device.explainVariables) return;
    Exports exports = views.getFirst().exports();
    for (VariableFate fate : exports.variables()) {
      session.reportLine(fate.explain(emitted.contains(exports.deviceSymbol(fate))));
    }
  }

  Registrations registrations() {
    Registrations all = new Registrations(List.of(), List.of());
    for (View view : views) all = all.union(view.exports().registrations());
    return all;
  }

  Map<String, String> managedAliases() {
    Map<String, String> aliases = new LinkedHashMap<>();
    for (View view : views) aliases.putAll(view.exports().managedAliases());
    return aliases;
  }
}
