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
import gpucc.ir.AddressSpace;
import gpucc.ir.Global;
import gpucc.ir.GlobalVariable;
import gpucc.ir.Module;
import gpucc.irgen.OpenClSignature;
import gpucc.irgen.Roots;
import gpucc.isa.Target;
import gpucc.sema.TranslationUnit;
import java.util.ArrayList;
import java.util.List;

/** Builds, compiles and links OpenCL C for one device of gpucc's platform. */
public record OpenClJob(Options options, Session session, Diagnostics diagnostics) {
  public record Executable(byte[] code, Contents contents) {}

  /** {@code variableBytes} counts the program's variables in global memory. */
  public record Contents(List<OpenClSignature> kernels, long variableBytes) {
    static Contents of(Module module) {
      long bytes = 0;
      for (Global global : module.globals()) {
        if (global instanceof GlobalVariable variable
            && variable.addressSpace() == AddressSpace.GLOBAL
            && !variable.name().startsWith("__gpucc")) {
          bytes += variable.valueType().size();
        }
      }
      return new Contents(OpenClSignature.allIn(module), bytes);
    }
  }

  public Executable build(SourceFile source) {
    DeviceModule code = translate(source);
    Contents contents = Contents.of(code.module());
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
    List<Contents> contents = new ArrayList<>();
    byte[] code =
        new ImageLink(options, session, diagnostics)
            .linkRelocatable(compiled, module -> contents.add(Contents.of(module)));
    return new Executable(code, contents.getFirst());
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
