package gpucc.cli;

import gpucc.cli.compile.DependencyRule;
import gpucc.cli.compile.DeviceOnlyJob;
import gpucc.cli.compile.HipDetection;
import gpucc.cli.compile.HostCompiler;
import gpucc.cli.compile.SingleSourceJob;
import gpucc.cli.jobs.DriverMessage;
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
import gpucc.cli.options.Request.Sides;
import gpucc.cli.options.Targets;
import gpucc.frontend.diagnostics.Diagnostics;
import gpucc.frontend.source.SourceFile;
import gpucc.isa.Target;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/** Plans the jobs of a request and runs them: the sources side by side, then the link. */
final class Driver {
  /** A source, and where its result goes. */
  private record Job(Input source, Output output) {}

  private final Request request;
  private final Session session;
  private final Reporter reporter;
  private final List<Job> jobs = new ArrayList<>();
  private final List<Input> linkInputs = new ArrayList<>();

  Driver(Request request, Session session, Reporter reporter) {
    this.request = request;
    this.session = session;
    this.reporter = reporter;
  }

  /** The exit status. */
  int run() {
    AtomicInteger status = new AtomicInteger(1);
    reporter.attempt(_ -> status.set(runJobs()));
    return status.get();
  }

  private int runJobs() {
    if (request.inputs.isEmpty()) throw new Failure(DriverMessage.NO_INPUT);
    if (request.goal != Goal.ASSEMBLY && request.emitLlvm) {
      throw new Failure(DriverMessage.NEEDS_ASSEMBLY, "-emit-llvm");
    }
    boolean links = links();
    String program = programName();
    plan(links);
    if (links) refuseToOverwriteInput(program);
    boolean succeeded = false;
    try {
      List<Target> targets = targets();
      succeeded =
          !Parallel.map(jobs, job -> compile(job, targets, links)).contains(false)
              && (!links || link(session.output(program)));
    } finally {
      if (!succeeded && links) session.output(program).discard();
    }
    if (!succeeded) return 1;
    if (!request.run || request.goal != Goal.PROGRAM || !links) return 0;
    List<String> command = new ArrayList<>(List.of(Path.of(program).toAbsolutePath().toString()));
    command.addAll(request.runArguments);
    return session.runAttached(command);
  }

  private List<Target> targets() {
    try {
      return Targets.of(request.device, Targets.TOPOLOGY);
    } catch (Failure unknown) {
      for (Job job : jobs) job.output().discard();
      throw unknown;
    }
  }

  /** Device code by itself is complete without a link. */
  private boolean links() {
    if (request.goal.compareTo(Goal.ARCHIVE) < 0 && request.goal != Goal.DEVICE_LINK) return false;
    for (Input input : request.inputs) {
      if (!isDeviceLanguage(input.kind())) continue;
      if (request.inputs.size() > 1) throw new Failure(DriverMessage.NOT_LINKABLE, input.text());
      return false;
    }
    return request.sides != Sides.DEVICE;
  }

  private static boolean isDeviceLanguage(InputKind kind) {
    return kind == InputKind.OPENCL || kind == InputKind.LLVM_IR;
  }

  private String programName() {
    if (request.output != null) return request.output;
    return switch (request.goal) {
      case DEVICE_LINK -> request.outputDirectory + "a_dlink.o";
      case ARCHIVE -> request.outputDirectory + "a.a";
      default ->
          request.run
              ? session.workspace().temporary(".out").toString()
              : request.outputDirectory + "a.out";
    };
  }

  private void plan(boolean links) {
    for (Input input : request.inputs) {
      if (!input.kind().isSource()) {
        linkInputs.add(input);
        continue;
      }
      String output = links ? session.workspace().temporary(".o").toString() : outputName(input);
      refuseToOverwriteInput(output);
      jobs.add(new Job(input, session.output(output)));
      linkInputs.add(new Input(output, InputKind.OBJECT));
    }
    if (!links && jobs.isEmpty()) throw new Failure(DriverMessage.NO_SOURCE);
    if (!links && request.output != null && jobs.size() > 1) {
      throw new Failure(DriverMessage.ONE_OUTPUT);
    }
  }

  private String outputName(Input source) {
    if (request.output != null && request.goal != Goal.CHECK) return request.output;
    boolean isCodeObject = request.sides == Sides.DEVICE || isDeviceLanguage(source.kind());
    return switch (request.goal) {
      case PREPROCESS, DEPENDENCIES, CHECK -> "-";
      case ASSEMBLY -> named(source, request.emitLlvm ? ".ll" : ".s");
      default -> named(source, isCodeObject ? ".hsaco" : ".o");
    };
  }

  private String named(Input source, String extension) {
    return request.outputDirectory
        + DependencyRule.withExtension(
            source.text().substring(source.text().lastIndexOf('/') + 1), extension);
  }

  private void refuseToOverwriteInput(String output) {
    if (!Files.isRegularFile(Path.of(output))) return;
    for (Input input : request.inputs) {
      try {
        boolean isFile = input.kind().isSource() || input.kind() == InputKind.OBJECT;
        if (isFile
            && Files.exists(Path.of(input.text()))
            && Files.isSameFile(Path.of(output), Path.of(input.text()))) {
          throw new Failure(DriverMessage.OUTPUT_IS_INPUT, output);
        }
      } catch (IOException e) {
        throw Failure.unreadable(input.text(), e);
      }
    }
  }

  private boolean compile(Job job, List<Target> targets, boolean links) {
    boolean succeeded = reporter.attempt(diagnostics -> compile(job, targets, links, diagnostics));
    if (!succeeded) job.output().discard();
    return succeeded;
  }

  private void compile(Job job, List<Target> targets, boolean links, Diagnostics diagnostics) {
    Input input = job.source();
    boolean makesOutput = request.goal.compareTo(Goal.CHECK) > 0;
    String made =
        links && request.output != null
            ? request.output
            : links || !makesOutput ? named(input, ".o") : job.output().name();
    DependencyRule rule = new DependencyRule(request, session, made);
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
            case ARCHIVE -> ArchiveJob.run(session, linkInputs, output);
            case DEVICE_LINK ->
                new LinkJob(request, session, linkInputs, diagnostics).linkDeviceCode(output);
            default -> new LinkJob(request, session, linkInputs, diagnostics).linkProgram(output);
          }
        });
  }
}
