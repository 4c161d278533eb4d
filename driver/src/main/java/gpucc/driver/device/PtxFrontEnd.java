package gpucc.driver.device;

import gpucc.driver.job.Failure;
import gpucc.driver.job.Options;
import gpucc.driver.job.Session;
import gpucc.frontend.diagnostics.Diagnostics;
import gpucc.frontend.preprocess.Standalone;
import gpucc.frontend.source.SourceFile;
import gpucc.ir.Module;
import gpucc.irgen.PtxModuleGenerator;
import gpucc.isa.Target;
import gpucc.sema.Language;
import gpucc.sema.TranslationUnit;
import java.util.Map;

/** Takes a PTX module from text to IR. Each instruction says how it rounds, so no option does. */
public final class PtxFrontEnd {
  private final Session session;
  private final Diagnostics diagnostics;
  private final PtxModuleGenerator generator;
  private final DeviceFrontEnd library;

  public PtxFrontEnd(SourceFile source, Session session, Diagnostics diagnostics) {
    this.session = session;
    this.diagnostics = diagnostics;
    this.generator = session.timed("read PTX", () -> new PtxModuleGenerator(source, diagnostics));
    Options options = new Options();
    options.standalone = new Standalone(Map.of(), false);
    options.device.cudaArchitecture = generator.architecture();
    this.library =
        new DeviceFrontEnd(
            options,
            session,
            generator.librarySource(),
            Language.CUDA,
            HostPreprocessor.NONE,
            diagnostics);
  }

  public int architecture() {
    return generator.architecture();
  }

  public DeviceModule generate(Target target) {
    TranslationUnit unit = library.analyze(library.preprocess(target)).unit();
    Module module =
        session.timed(
            "generate IR for " + target, () -> generator.generate(unit, library.settings(target)));
    if (diagnostics.hasErrors()) throw Failure.reported();
    return new DeviceModule(module, target);
  }
}
