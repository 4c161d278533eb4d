package gpucc.cli.compile;

import gpucc.cli.jobs.Output;
import gpucc.cli.jobs.Session;
import gpucc.cli.options.InputKind;
import gpucc.cli.options.Request;
import gpucc.cli.options.Request.Goal;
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
    Request request, Session session, SourceFile source, Diagnostics diagnostics) {
  public void run(InputKind kind, List<Target> targets, Output output, DependencyRule rule) {
    if (kind == InputKind.OPENCL) Parser.warmUp();
    Language language = request.openCl2 ? Language.OPENCL_2_0 : Language.OPENCL_1_2;
    DeviceFrontEnd frontEnd = new DeviceFrontEnd(request, session, source, language, diagnostics);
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
      if (request.goal == Goal.PREPROCESS) output.write(preprocessed.print());
      if (request.goal == Goal.PREPROCESS || request.goal == Goal.DEPENDENCIES) break;
      TranslationUnit unit = frontEnd.analyze(preprocessed).unit();
      modules.add(new DeviceModule(frontEnd.generate(unit, Roots.allOf(unit), target), target));
    }
    if (request.goal.compareTo(Goal.CHECK) > 0) {
      new DeviceBackEnd(request, session, diagnostics).writeAlone(modules, output);
    }
    rule.write(files);
  }

  static Module parse(SourceFile ir) {
    return IrParser.parse(ir.text(0, ir.bytes().length), ir.name());
  }
}
