package gpucc.driver.single;

import gpucc.driver.device.CudaToolkit;
import gpucc.driver.device.DeviceBackEnd;
import gpucc.driver.device.DeviceFrontEnd;
import gpucc.driver.device.DeviceModule;
import gpucc.driver.device.HostLibrary;
import gpucc.driver.host.HostCompiler;
import gpucc.driver.host.HostSide;
import gpucc.driver.host.Tools;
import gpucc.driver.job.Compiled;
import gpucc.driver.job.Failure;
import gpucc.driver.job.Options;
import gpucc.driver.job.Options.Listing;
import gpucc.driver.job.Options.Sides;
import gpucc.driver.job.Options.Stage;
import gpucc.driver.job.Session;
import gpucc.driver.link.DeviceObject;
import gpucc.driver.link.PtxText;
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
  private static final int MANY_TOKENS = 100_000;

  private final Options options;
  private final Session session;
  private final SourceFile source;
  private final Diagnostics diagnostics;
  private final List<Target> targets;

  private final HostCompiler hostCompiler;
  private final DeviceBackEnd backEnd;
  private final @Nullable String unitId;
  private HostSide host;
  private DeviceFrontEnd frontEnd;

  public SingleSourceJob(
      HostCompiler hostCompiler,
      SourceFile source,
      boolean isHip,
      List<Target> targets,
      Diagnostics diagnostics) {
    this.options = hostCompiler.options();
    this.session = hostCompiler.tools().session();
    this.source = source;
    this.diagnostics = diagnostics;

    this.targets = targets;
    this.hostCompiler = hostCompiler;
    this.backEnd = new DeviceBackEnd(options, session, diagnostics);
    this.unitId = options.device.relocatable ? DeviceObject.unitId(options, source.name()) : null;
    Language language = isHip || HipDetection.isEvident(source) ? Language.HIP : Language.CUDA;
    this.frontEnd = frontEnd(language);
    this.host = hostSide();
  }

  private HostSide hostSide() {
    return new HostSide(
        hostCompiler, source.name(), frontEnd.hostSideMacros(targets.getFirst()), diagnostics);
  }

  private DeviceFrontEnd frontEnd(Language language) {
    return new DeviceFrontEnd(options, session, source, language, hostCompiler, diagnostics);
  }

  public Compiled run() {
    List<Preprocessed> preprocessed = preprocess();
    byte[] bytes =
        switch (options.stage) {
          case DEPENDENCIES -> new byte[0];
          case PREPROCESS -> text(preprocessed);
          default -> analyzeAndCompile(preprocessed);
        };
    if (options.listing == Listing.NONE) return new Compiled(bytes, List.of());
    List<String> files = host.filesRead();
    for (Preprocessed one : preprocessed) files.addAll(DeviceFrontEnd.usersFiles(one));
    return new Compiled(bytes, files);
  }

  /** Runs again, with the host's library on the device side. The host side's work is kept. */
  public Compiled runWith(HostLibrary library) {
    frontEnd.read(library);
    return run();
  }

  private List<Preprocessed> preprocess() {
    int reported = diagnostics.all().size();
    if (options.sides != Sides.DEVICE) {
      host.startPreprocessing();
      if (options.stage.compareTo(Stage.CHECK) > 0) host.startCompiling(HostSide.Depth.CODE);
    }
    Parser.warmUp();
    boolean isOnlyAnalysed =
        targets.size() == 1 && options.stage != Stage.PREPROCESS && options.listing == Listing.NONE;
    List<Preprocessed> all = new ArrayList<>();
    for (Target target : targets) {
      Preprocessed preprocessed = frontEnd.preprocess(target, isOnlyAnalysed);
      if (frontEnd.language() == Language.CUDA && HipDetection.isHip(preprocessed)) {
        diagnostics.keepFirst(reported);
        frontEnd = frontEnd(Language.HIP);
        host = hostSide();
        return preprocess();
      }
      // All other HIP compilers are clang, and some libraries know HIP by that.
      if (frontEnd.language() == Language.HIP
          && frontEnd.asksForClang()
          && host.preprocessorFails()) {
        diagnostics.keepFirst(reported);
        frontEnd.poseAsClang();
        host = hostSide();
        return preprocess();
      }
      all.add(preprocessed);
    }
    frontEnd.requireNoErrors();
    return all;
  }

  /** Both sides follow one another, so that a cache that hashes the text sees every change. */
  private byte[] text(List<Preprocessed> preprocessed) {
    ByteArrayOutputStream text = new ByteArrayOutputStream();
    Path buildId = session.home().resolve(Session.BUILD_ID);
    if (!options.listsMacros && Files.exists(buildId)) {
      // ccache sees only the launcher, which stays the same when the compiler changes.
      String quoted = buildId.toString().replace("\\", "\\\\").replace("\"", "\\\"");
      String marker = options.omitsLineMarkers ? "" : "# 1 \"" + quoted + "\"\n";
      text.writeBytes((marker + "#pragma gpucc build ").getBytes(StandardCharsets.UTF_8));
      text.writeBytes(Tools.read(buildId));
    }
    if (options.sides != Sides.HOST) {
      for (Preprocessed one : preprocessed) text.writeBytes(frontEnd.print(one));
    }
    if (options.sides != Sides.DEVICE) text.writeBytes(Tools.read(host.preprocessed()));
    return text.toByteArray();
  }

  private byte[] analyzeAndCompile(List<Preprocessed> preprocessed) {
    try {
      return compile(analyze(preprocessed));
    } catch (Failure | FatalError | CompileException error) {
      // The device side passes over a missing <header>, and so finds only its consequences.
      if (!host.wasAsked() && host.preprocessorFailed()) {
        diagnostics.keepFirst(0);
        host.preprocessed();
      }
      throw error;
    }
  }

  private DeviceSide analyze(List<Preprocessed> preprocessed) {
    // The host compiler will take longer than the analysis, so its start must not be held up.
    if (preprocessed.getFirst().tokens().size() > MANY_TOKENS) host.awaitRewriting();
    DeviceSide device = new DeviceSide(options, frontEnd, unitId, diagnostics);
    for (int i = 0; i < targets.size(); i++) device.analyze(targets.get(i), preprocessed.get(i));
    return device;
  }

  private byte[] compile(DeviceSide device) {
    if (device.needsHost()) {
      byte[] foreseen = host.wasAsked() ? null : compileForeseen(device);
      if (foreseen != null) return foreseen;
      device.completeFrom(host.assembly());
    }
    return finish(device);
  }

  /** An error in a foreseen kernel counts only once the host compiler has asked for that kernel. */
  private byte @Nullable [] compileForeseen(DeviceSide device) {
    int reported = diagnostics.all().size();
    try {
      return device.foreseeLaunches() || device.expectLaunches(host) ? finish(device) : null;
    } catch (Failure | FatalError | CompileException error) {
      if (host.wasAsked()) throw error;
      diagnostics.keepFirst(reported);
      device.forgetLaunches();
      return null;
    }
  }

  private byte[] finish(DeviceSide device) {
    byte[] result = new byte[0];
    boolean checksHost = options.stage == Stage.CHECK && options.sides != Sides.DEVICE;
    if (checksHost) host.startCompiling(HostSide.Depth.CHECK);
    List<DeviceModule> modules = device.generate();
    if (checksHost) {
      host.check();
    } else if (options.sides != Sides.DEVICE) {
      byte[] code = deviceCode(modules);
      if (device.completeFrom(host.assembly())) code = deviceCode(device.generate());
      result = withHostSide(device, code);
    } else if (options.stage != Stage.CHECK) {
      result = options.writesPtx ? PtxText.write(objectOf(modules)) : backEnd.alone(modules);
    }
    device.explainVariables(session);
    return result;
  }

  private byte[] deviceCode(List<DeviceModule> modules) {
    if (options.sides == Sides.HOST) return new byte[1];
    return unitId == null ? backEnd.bundle(modules) : objectOf(modules).toBytes();
  }

  private DeviceObject objectOf(List<DeviceModule> modules) {
    return DeviceObject.of(
        unitId == null ? "" : unitId, source.name(), options.device, cudaArchitecture(), modules);
  }

  private int cudaArchitecture() {
    return frontEnd.language() == Language.CUDA ? CudaToolkit.architecture(options) : 0;
  }

  private byte[] withHostSide(DeviceSide device, byte[] deviceCode) {
    Registrations registrations = device.registrations();
    Module module =
        unitId == null
            ? HostModuleGenerator.whole(
                source.name(), registrations, new FatBinary(deviceCode, cudaArchitecture()))
            : HostModuleGenerator.relocatable(source.name(), registrations, unitId);
    if (options.emitLlvm) return Compiled.bytesOf(IrPrinter.print(module));
    String assembly = host.assembly().merge(module, device.managedAliases());
    if (unitId != null && options.sides == Sides.BOTH) {
      assembly += X86Writer.unloadedSection(DeviceObject.SECTION, deviceCode);
    }
    if (options.assemblyAsCxx) return Compiled.bytesOf(asCxx(assembly));
    if (options.stage == Stage.ASSEMBLY) return Compiled.bytesOf(assembly);
    Path object = hostCompiler.tools().workspace().temporary(".o");
    hostCompiler.assemble(assembly, object);
    return Tools.read(object);
  }

  private static String asCxx(String assembly) {
    String escaped = assembly.replace("\\", "\\\\").replace("\"", "\\\"").replace("?", "\\?");
    return "__asm__(\".pushsection .text\\n"
        + escaped.replace("\n", "\\n\"\n\"")
        + ".popsection\");\n";
  }
}
