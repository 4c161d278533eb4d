package gpucc.cli;

import gpucc.cli.Plan.Job;
import gpucc.cli.options.Request;
import gpucc.cli.options.Request.Goal;
import gpucc.driver.Driver;
import gpucc.driver.Driver.Product;
import gpucc.driver.host.Tools;
import gpucc.driver.job.Compiled;
import gpucc.driver.job.Failure;
import gpucc.driver.job.Input;
import gpucc.driver.job.Options.Listing;
import gpucc.driver.job.Parallel;
import gpucc.driver.job.Targets;
import gpucc.frontend.diagnostics.Diagnostics;
import gpucc.frontend.source.SourceFile;
import gpucc.isa.Target;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Runs the jobs of a plan: the sources side by side, then the link, then perhaps the program. */
final class Run {
  private final Request request;
  private final Console console;
  private final Tools tools;
  private final Driver driver;
  private final Plan plan;

  Run(Request request, Console console, Tools tools) {
    this.request = request;
    this.console = console;
    this.tools = tools;
    this.driver = new Driver(request.options, tools.session(), tools.workspace());
    this.plan = new Plan(request, tools.workspace());
  }

  /** The exit status. */
  int run() {
    if (request.dryRun) return describe();
    Output program = new Output(plan.program, tools.workspace());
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
    return start(plan.program, request, tools);
  }

  static int start(String program, Request request, Tools tools) {
    List<String> command = new ArrayList<>(List.of(Path.of(program).toAbsolutePath().toString()));
    command.addAll(request.runArguments);
    return tools.runAttached(command);
  }

  private int describe() {
    List<Target> targets = Targets.of(request.options.device, Targets.TOPOLOGY);
    for (Job job : plan.jobs) {
      tools
          .session()
          .reportLine(
              "gpucc: would compile "
                  + job.source().text()
                  + " for "
                  + targets
                  + " to "
                  + job.output().name());
    }
    if (plan.links) tools.session().reportLine("gpucc: would link " + plan.program);
    return 0;
  }

  private List<Target> targets() {
    try {
      return Targets.of(request.options.device, Targets.TOPOLOGY);
    } catch (Failure unknown) {
      for (Job job : plan.jobs) job.output().discard();
      throw unknown;
    }
  }

  private boolean compile(Job job, List<Target> targets) {
    boolean succeeded = console.statusOf(diagnostics -> compile(job, targets, diagnostics)) == 0;
    if (!succeeded) job.output().discard();
    return succeeded;
  }

  private int compile(Job job, List<Target> targets, Diagnostics diagnostics) {
    Compiled compiled =
        driver.compile(job.source(), () -> read(job.source()), targets, diagnostics);
    if (compiled == null) return 1;
    job.output().write(compiled.bytes());
    if (request.options.listing != Listing.NONE) {
      DependencyRule rule =
          new DependencyRule(request.dependencies, tools.session().home(), job.ruleTarget());
      new Output(job.ruleFile(), tools.workspace()).write(rule.text(compiled.filesRead()));
    }
    return 0;
  }

  private SourceFile read(Input input) {
    try {
      // The host compiler must be able to read standard input too.
      String file =
          input.text().equals("-")
              ? tools.temporary(".in", System.in.readAllBytes()).toString()
              : input.text();
      return SourceFile.read(file, false);
    } catch (IOException e) {
      throw Failure.unreadable(input.text(), e);
    }
  }

  private boolean link(Output output) {
    Product product =
        switch (request.goal) {
          case ARCHIVE -> Product.ARCHIVE;
          case DEVICE_LINK -> Product.DEVICE_OBJECT;
          default -> Product.PROGRAM;
        };
    return console.statusOf(
            diagnostics ->
                output.produce(file -> driver.link(product, plan.linkInputs, file, diagnostics))
                    ? 0
                    : 1)
        == 0;
  }
}
