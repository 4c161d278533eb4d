package gpucc.cli;

import gpucc.cli.compile.DependencyRule;
import gpucc.cli.jobs.DriverMessage;
import gpucc.cli.jobs.Failure;
import gpucc.cli.jobs.Output;
import gpucc.cli.jobs.Session;
import gpucc.cli.options.InputKind;
import gpucc.cli.options.Request;
import gpucc.cli.options.Request.Goal;
import gpucc.cli.options.Request.Input;
import gpucc.cli.options.Request.Sides;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** What a request has to compile and link, and where each result goes. */
final class Plan {
  /** A source, where its result goes, and the target of its make rule. */
  record Job(Input source, Output output, String ruleTarget) {}

  final List<Job> jobs = new ArrayList<>();

  /** The inputs, with each source replaced by its object. */
  final List<Input> linkInputs = new ArrayList<>();

  final boolean links;

  /** What the link writes. */
  final String program;

  private final Request request;
  private final Session session;

  Plan(Request request, Session session) {
    this.request = request;
    this.session = session;
    if (request.inputs.isEmpty()) throw new Failure(DriverMessage.NO_INPUT);
    if (request.goal != Goal.ASSEMBLY && request.emitLlvm) {
      throw new Failure(DriverMessage.NEEDS_ASSEMBLY, "-emit-llvm");
    }
    links = needsLink();
    program = programName();
    addJobs();
    if (links) refuseToOverwriteInput(program);
  }

  /** Device code by itself is complete without a link. */
  private boolean needsLink() {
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

  private void addJobs() {
    for (Input input : request.inputs) {
      if (!input.kind().isSource()) {
        linkInputs.add(input);
        continue;
      }
      String output = links ? session.workspace().temporary(".o").toString() : outputName(input);
      refuseToOverwriteInput(output);
      jobs.add(new Job(input, session.output(output), ruleTarget(input, output)));
      linkInputs.add(new Input(output, InputKind.OBJECT));
    }
    if (!links && jobs.isEmpty()) throw new Failure(DriverMessage.NO_SOURCE);
    if (!links && request.output != null && jobs.size() > 1) {
      throw new Failure(DriverMessage.ONE_OUTPUT);
    }
  }

  /** The file that the user's build gets from a source, which is never a temporary one. */
  private String ruleTarget(Input source, String output) {
    if (links && request.output != null) return request.output;
    return links || request.goal.compareTo(Goal.CHECK) <= 0 ? named(source, ".o") : output;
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
}
