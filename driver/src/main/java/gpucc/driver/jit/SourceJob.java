package gpucc.driver.jit;

import gpucc.driver.device.CudaToolkit;
import gpucc.driver.device.DeviceBackEnd;
import gpucc.driver.device.DeviceFrontEnd;
import gpucc.driver.device.DeviceModule;
import gpucc.driver.device.HostPreprocessor;
import gpucc.driver.job.Options;
import gpucc.driver.job.Options.Stage;
import gpucc.driver.job.Session;
import gpucc.driver.job.Targets;
import gpucc.driver.link.DeviceObject;
import gpucc.driver.link.PtxText;
import gpucc.frontend.diagnostics.Diagnostics;
import gpucc.frontend.source.SourceFile;
import gpucc.isa.Target;
import gpucc.sema.Language;
import gpucc.sema.TranslationUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/** Compiles CUDA or HIP that has no host side, as NVRTC and hipRTC do. */
public record SourceJob(Options options, Session session, Diagnostics diagnostics) {
  /**
   * A part that was not asked for is empty.
   *
   * @param binary a code object, or with relocatable device code an input for a link
   * @param symbols one for each name expression
   */
  public record Result(byte[] ptx, byte[] binary, List<String> symbols) {}

  public Result run(
      SourceFile source, boolean isHip, List<String> nameExpressions, boolean wantsBinary) {
    NameExpressions names = new NameExpressions(nameExpressions);
    Language language = isHip ? Language.HIP : Language.CUDA;
    DeviceFrontEnd frontEnd =
        new DeviceFrontEnd(
            options,
            session,
            names.appendedTo(source),
            language,
            HostPreprocessor.NONE,
            diagnostics);
    boolean isRelocatable = options.device.relocatable;
    String unitId = isRelocatable ? unitId(source) : "";
    List<DeviceModule> modules = new ArrayList<>();
    List<String> symbols = List.of();
    for (Target target : Targets.of(options.device, Targets.TOPOLOGY)) {
      TranslationUnit unit = frontEnd.analyze(frontEnd.preprocess(target, false)).unit();
      NameExpressions.Resolved resolved =
          names.resolve(unit, isRelocatable ? ".static." + unitId : "");
      symbols = resolved.symbols();
      modules.add(new DeviceModule(frontEnd.generate(unit, resolved.roots(), target), target));
    }
    byte[] none = new byte[0];
    if (options.stage == Stage.CHECK) return new Result(none, none, symbols);
    byte[] ptx = none;
    if (options.writesPtx || isRelocatable) {
      int architecture = isHip ? 0 : CudaToolkit.architecture(options);
      DeviceObject object =
          DeviceObject.of(unitId, source.name(), options.device, architecture, modules);
      if (options.writesPtx) ptx = PtxText.write(object);
      if (isRelocatable) return new Result(ptx, wantsBinary ? object.toBytes() : none, symbols);
    }
    return new Result(
        ptx,
        wantsBinary ? new DeviceBackEnd(options, session, diagnostics).alone(modules) : none,
        symbols);
  }

  private String unitId(SourceFile source) {
    long ofText = UUID.nameUUIDFromBytes(source.bytes()).getMostSignificantBits();
    return Long.toHexString(
        ofText ^ source.name().hashCode() ^ options.macros.toString().hashCode());
  }
}
