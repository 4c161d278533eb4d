package gpucc.driver.jit;

import gpucc.driver.device.DeviceBackEnd;
import gpucc.driver.device.DeviceFrontEnd;
import gpucc.driver.device.DeviceModule;
import gpucc.driver.device.HostPreprocessor;
import gpucc.driver.job.Options;
import gpucc.driver.job.Session;
import gpucc.driver.job.Targets;
import gpucc.driver.link.DeviceObject;
import gpucc.driver.link.ImageLink;
import gpucc.frontend.diagnostics.Diagnostics;
import gpucc.frontend.source.SourceFile;
import gpucc.irgen.Roots;
import gpucc.isa.Target;
import gpucc.sema.TranslationUnit;
import java.util.ArrayList;
import java.util.List;

/** Builds, compiles and links OpenCL C for one device of gpucc's platform. */
public record OpenClJob(Options options, Session session, Diagnostics diagnostics) {
  public record Executable(byte[] code, List<OpenClContents.Part> contents) {}

  public Executable build(SourceFile source) {
    DeviceModule code = translate(source);
    List<OpenClContents.Part> contents = OpenClContents.of(code.module());
    // A function of another file is an error either way, and OpenCL has no -rdc to hint at.
    DeviceBackEnd.Tuning tuning =
        new DeviceBackEnd.Tuning(options.device.level, options.device.maxRegisters, true);
    return new Executable(
        new DeviceBackEnd(options, tuning, session, diagnostics).alone(List.of(code)), contents);
  }

  /** The options must ask for relocatable code. */
  public byte[] compile(SourceFile source) {
    return DeviceObject.of("", source.name(), options.device, 0, List.of(translate(source)))
        .toBytes();
  }

  public Executable link(List<SourceFile> compiled) {
    List<OpenClContents.Part> contents = new ArrayList<>();
    byte[] code =
        new ImageLink(options, session, diagnostics)
            .linkRelocatable(compiled, module -> contents.addAll(OpenClContents.of(module)));
    return new Executable(code, contents);
  }

  private DeviceModule translate(SourceFile source) {
    Target target = Targets.of(options.device, Targets.TOPOLOGY).getFirst();
    DeviceFrontEnd frontEnd =
        new DeviceFrontEnd(
            options, session, source, options.openClLanguage(), HostPreprocessor.NONE, diagnostics);
    TranslationUnit unit = frontEnd.analyze(frontEnd.preprocess(target, false)).unit();
    return new DeviceModule(frontEnd.generate(unit, Roots.allOf(unit), target), target);
  }
}
