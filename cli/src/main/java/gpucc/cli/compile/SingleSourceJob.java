package gpucc.cli.compile;

import gpucc.cli.jobs.Failure;
import gpucc.cli.jobs.Output;
import gpucc.cli.jobs.Session;
import gpucc.cli.link.DeviceObject;
import gpucc.cli.options.Request;
import gpucc.cli.options.Request.Goal;
import gpucc.cli.options.Request.Sides;
import gpucc.frontend.diagnostics.Diagnostics;
import gpucc.frontend.diagnostics.FatalError;
import gpucc.frontend.parse.Parser;
import gpucc.frontend.preprocess.Preprocessed;
import gpucc.frontend.source.SourceFile;
import gpucc.ir.CompileException;
import gpucc.ir.Module;
import gpucc.ir.text.IrPrinter;
import gpucc.irgen.host.HostModuleGenerator;
import gpucc.irgen.host.HostModuleGenerator.FatBinary;
import gpucc.irgen.host.Registrations;
import gpucc.irgen.host.X86Writer;
import gpucc.isa.Target;
import gpucc.sema.Language;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Compiles a CUDA or HIP file. The host compiler starts first and runs beside the device side,
 * which waits for it only if Sema cannot tell what host code uses. Its answer is always checked in
 * the end, and the device side is compiled again if it shows a use that Sema missed.
 */
public final class SingleSourceJob {
  private final Request request;
  private final Session session;
  private final SourceFile source;
  private final Diagnostics diagnostics;
  private final List<Target> targets;
  private final DependencyRule rule;
  private final HostCompiler hostCompiler;
  private final DeviceBackEnd backEnd;
  private final @Nullable String unitId;
  private HostSide host;
  private DeviceFrontEnd frontEnd;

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
      compile(analyze(preprocessed), output);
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

  private DeviceSide analyze(List<Preprocessed> preprocessed) {
    DeviceSide device = new DeviceSide(request, frontEnd, unitId, diagnostics);
    try {
      for (int i = 0; i < targets.size(); i++) device.analyze(targets.get(i), preprocessed.get(i));
    } catch (Failure failure) {
      // The device side passes over a missing <header>, and so finds only its consequences.
      if (host.preprocessorFailed()) host.preprocessed();
      throw failure;
    }
    return device;
  }

  private void compile(DeviceSide device, Output output) {
    if (device.needsHost()) {
      if (compileForeseen(device, output)) return;
      device.completeFrom(host.assembly());
    }
    finish(device, output);
  }

  /** An error in a foreseen kernel counts only once the host compiler has asked for that kernel. */
  private boolean compileForeseen(DeviceSide device, Output output) {
    int reported = diagnostics.all().size();
    try {
      if (!device.foreseeLaunches()) return false;
      finish(device, output);
      return true;
    } catch (Failure | FatalError | CompileException error) {
      if (host.wasAsked()) throw error;
      diagnostics.keepFirst(reported);
      device.forgetLaunches();
      return false;
    }
  }

  private void finish(DeviceSide device, Output output) {
    boolean checksHost = request.goal == Goal.CHECK && request.sides != Sides.DEVICE;
    if (checksHost) host.startCompiling(HostSide.Depth.CHECK);
    List<DeviceModule> modules = device.generate();
    if (checksHost) {
      host.check();
    } else if (request.sides != Sides.DEVICE) {
      byte[] code = deviceCode(modules);
      if (device.completeFrom(host.assembly())) code = deviceCode(device.generate());
      writeHostSide(device, code, output);
    } else if (request.goal != Goal.CHECK) {
      backEnd.writeAlone(modules, output);
    }
    device.explainVariables();
  }

  private byte[] deviceCode(List<DeviceModule> modules) {
    if (request.sides == Sides.HOST) return new byte[1];
    return unitId == null
        ? backEnd.bundle(modules)
        : DeviceObject.of(unitId, source.name(), request.device, cudaArchitecture(), modules)
            .toBytes();
  }

  private int cudaArchitecture() {
    return frontEnd.language() == Language.CUDA ? CudaToolkit.architecture(request) : 0;
  }

  private void writeHostSide(DeviceSide device, byte[] deviceCode, Output output) {
    Registrations registrations = device.registrations();
    Module module =
        unitId == null
            ? HostModuleGenerator.whole(
                source.name(), registrations, new FatBinary(deviceCode, cudaArchitecture()))
            : HostModuleGenerator.relocatable(source.name(), registrations, unitId);
    if (request.emitLlvm) {
      output.write(IrPrinter.print(module));
      return;
    }
    String assembly = host.assembly().merge(module, device.managedAliases());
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
