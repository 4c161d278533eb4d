package gpucc.driver.device;

import gpucc.driver.job.Compiled;
import gpucc.driver.job.InputKind;
import gpucc.driver.job.Options;
import gpucc.driver.job.Options.Stage;
import gpucc.driver.job.Session;
import gpucc.frontend.diagnostics.Diagnostics;
import gpucc.frontend.parse.Parser;
import gpucc.frontend.preprocess.Preprocessed;
import gpucc.frontend.source.SourceFile;
import gpucc.ir.Module;
import gpucc.ir.text.IrParser;
import gpucc.irgen.Roots;
import gpucc.isa.Target;
import gpucc.sema.Language;
import gpucc.sema.TranslationUnit;
import java.util.ArrayList;
import java.util.List;

/** Compiles OpenCL C or LLVM IR, which have no host side, to a code object. */
public record DeviceOnlyJob(
    Options options, Session session, SourceFile source, Diagnostics diagnostics) {
  public Compiled run(InputKind kind, List<Target> targets) {
    if (kind == InputKind.OPENCL) Parser.warmUp();
    Language language = options.openClLanguage();
    DeviceFrontEnd frontEnd =
        new DeviceFrontEnd(options, session, source, language, HostPreprocessor.NONE, diagnostics);
    List<DeviceModule> modules = new ArrayList<>();
    List<String> files = new ArrayList<>(List.of(source.name()));
    for (Target target : targets) {
      if (kind == InputKind.LLVM_IR) {
        modules.add(new DeviceModule(parse(source), target));
        continue;
      }
      Preprocessed preprocessed = frontEnd.preprocess(target);
      frontEnd.requireNoErrors();
      files.addAll(DeviceFrontEnd.usersFiles(preprocessed));
      if (options.stage == Stage.PREPROCESS) {
        return new Compiled(frontEnd.print(preprocessed), files);
      }
      if (options.stage == Stage.DEPENDENCIES) break;
      TranslationUnit unit = frontEnd.analyze(preprocessed).unit();
      modules.add(new DeviceModule(frontEnd.generate(unit, Roots.allOf(unit), target), target));
    }
    if (options.stage.compareTo(Stage.CHECK) <= 0) return new Compiled(new byte[0], files);
    return new Compiled(new DeviceBackEnd(options, session, diagnostics).alone(modules), files);
  }

  public static Module parse(SourceFile ir) {
    return IrParser.parse(ir.text(0, ir.bytes().length), ir.name());
  }
}
