package gpucc.cli;

import gpucc.cli.Plan.Job;
import gpucc.cli.compile.DependencyRule;
import gpucc.cli.compile.DeviceOnlyJob;
import gpucc.cli.compile.HipDetection;
import gpucc.cli.compile.HostCompiler;
import gpucc.cli.compile.SingleSourceJob;
import gpucc.cli.jobs.Failure;
import gpucc.cli.jobs.Output;
import gpucc.cli.jobs.Parallel;
import gpucc.cli.jobs.Session;
import gpucc.cli.link.ArchiveJob;
import gpucc.cli.link.LinkJob;
import gpucc.cli.options.InputKind;
import gpucc.cli.options.Request;
import gpucc.cli.options.Request.Goal;
import gpucc.cli.options.Request.Input;
import gpucc.cli.options.Targets;
import gpucc.frontend.diagnostics.Diagnostics;
import gpucc.frontend.source.SourceFile;
import gpucc.isa.Target;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Runs the jobs of a plan: the sources side by side, then the link, then perhaps the program. */
record Driver(Request request, Session session, Reporter reporter, Plan plan) {
  /** The exit status. */
  int run() {
    Output program = session.output(plan.program);
    boolean succeeded = false;
    try {
      List<Target> targets = targets();
      succeeded =
          !Parallel.map(plan.jobs, job -> compile(job, targets)).contains(false)
              && (!plan.links || link(program));
    } finally {
      if (!succeeded && plan.links) program.discard();
    }
    if (!succeeded) return 1;
    if (!request.run || request.goal != Goal.PROGRAM || !plan.links) return 0;
    List<String> command =
        new ArrayList<>(List.of(Path.of(plan.program).toAbsolutePath().toString()));
    command.addAll(request.runArguments);
    return session.runAttached(command);
  }

  private List<Target> targets() {
    try {
      return Targets.of(request.device, Targets.TOPOLOGY);
    } catch (Failure unknown) {
      for (Job job : plan.jobs) job.output().discard();
      throw unknown;
    }
  }

  private boolean compile(Job job, List<Target> targets) {
    boolean succeeded = reporter.attempt(diagnostics -> compile(job, targets, diagnostics));
    if (!succeeded) job.output().discard();
    return succeeded;
  }

  private void compile(Job job, List<Target> targets, Diagnostics diagnostics) {
    Input input = job.source();
    DependencyRule rule = new DependencyRule(request, session, job.ruleTarget(), job.ruleFile());
    InputKind kind = kindOf(input);
    switch (kind) {
      case CUDA, HIP ->
          new SingleSourceJob(
                  request, session, read(input), kind == InputKind.HIP, targets, rule, diagnostics)
              .run(job.output());
      case OPENCL, LLVM_IR ->
          new DeviceOnlyJob(request, session, read(input), diagnostics)
              .run(input.kind(), targets, job.output(), rule);
      default -> new HostCompiler(request, session).compilePlain(input, job.output(), rule);
    }
  }

  /** hipcc reads C++ files as HIP. Only the file's extension may have said that it is C++. */
  private InputKind kindOf(Input input) {
    boolean mayBeHip = input.kind() == InputKind.CXX && !request.namesLanguage;
    return mayBeHip && HipDetection.hasKernelLanguage(read(input)) ? InputKind.HIP : input.kind();
  }

  private SourceFile read(Input input) {
    try {
      // The host compiler must be able to read standard input too.
      String file =
          input.text().equals("-")
              ? session.temporary(".in", System.in.readAllBytes()).toString()
              : input.text();
      return SourceFile.read(file, false);
    } catch (IOException e) {
      throw Failure.unreadable(input.text(), e);
    }
  }

  private boolean link(Output output) {
    return reporter.attempt(
        diagnostics -> {
          switch (request.goal) {
            case ARCHIVE -> ArchiveJob.run(session, request.archiveFlags, plan.linkInputs, output);
            case DEVICE_LINK ->
                new LinkJob(request, session, plan.linkInputs, diagnostics).linkDeviceCode(output);
            default ->
                new LinkJob(request, session, plan.linkInputs, diagnostics).linkProgram(output);
          }
        });
  }
}
