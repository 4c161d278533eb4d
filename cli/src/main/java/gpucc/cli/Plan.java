package gpucc.cli;

import gpucc.cli.options.Request;
import gpucc.cli.options.Request.Goal;
import gpucc.driver.host.Workspace;
import gpucc.driver.job.DriverMessage;
import gpucc.driver.job.Failure;
import gpucc.driver.job.Input;
import gpucc.driver.job.InputKind;
import gpucc.driver.job.Options.Listing;
import gpucc.driver.job.Options.Sides;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** What a request has to compile and link, and where each result goes. */
final class Plan {
  /** A source, where its result goes, and the target and the file of its make rule. */
  record Job(Input source, Output output, String ruleTarget, String ruleFile) {}

  final List<Job> jobs = new ArrayList<>();

  /** The inputs, with each source replaced by its object. */
  final List<Input> linkInputs = new ArrayList<>();

  final boolean links;

  /** What the link writes. */
  final String program;

  private final Request request;
  private final Workspace workspace;

  Plan(Request request, Workspace workspace) {
    this.request = request;
    this.workspace = workspace;
    if (request.inputs.isEmpty()) throw new Failure(DriverMessage.NO_INPUT);
    if (request.goal != Goal.ASSEMBLY && request.options.emitLlvm) {
      throw new Failure(DriverMessage.NEEDS_ASSEMBLY, "-emit-llvm");
    }
    links = needsLink();
    program = programName();
    addJobs();
    if (!request.dryRun) protectUsersFiles();
  }

  /** Device code by itself is complete without a link. */
  private boolean needsLink() {
    if (request.goal.compareTo(Goal.ARCHIVE) < 0 && request.goal != Goal.DEVICE_LINK) return false;
    for (Input input : request.inputs) {
      if (!isDeviceLanguage(input.kind())) continue;
      if (request.inputs.size() > 1) throw new Failure(DriverMessage.NOT_LINKABLE, input.text());
      return false;
    }
    return request.options.sides != Sides.DEVICE;
  }

  private static boolean isDeviceLanguage(InputKind kind) {
    return kind == InputKind.OPENCL || kind == InputKind.LLVM_IR || kind == InputKind.PTX;
  }

  private String programName() {
    if (request.output != null) return request.output;
    return switch (request.goal) {
      case DEVICE_LINK -> request.outputDirectory + "a_dlink.o";
      case ARCHIVE -> request.outputDirectory + "a.a";
      default ->
          request.run ? workspace.temporary(".out").toString() : request.outputDirectory + "a.out";
    };
  }

  private void addJobs() {
    for (Input input : request.inputs) {
      if (!input.kind().isSource()) {
        linkInputs.add(input);
        continue;
      }
      boolean hasBothSides =
          request.options.sides == Sides.BOTH
              && (input.kind() == InputKind.CUDA || input.kind() == InputKind.HIP);
      if (request.options.assemblyAsCxx && !hasBothSides) {
        throw new Failure(DriverMessage.NEEDS_BOTH_SIDES, input.text());
      }
      if (request.options.writesPtx
          && input.kind() != InputKind.CUDA
          && input.kind() != InputKind.HIP) {
        throw new Failure(DriverMessage.BAD_COMMAND_LINE, "'-ptx' needs a CUDA or HIP file");
      }
      String output = links ? workspace.temporary(".o").toString() : outputName(input);
      String target = ruleTarget(input, output);
      jobs.add(new Job(input, new Output(output, workspace), target, ruleFile(target)));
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

  private String ruleFile(String target) {
    if (request.dependencies.file != null) return request.dependencies.file;
    if (request.goal != Goal.DEPENDENCIES) return withExtension(target, ".d");
    return request.output == null ? "-" : request.output;
  }

  private String outputName(Input source) {
    boolean writes = request.goal != Goal.CHECK && request.goal != Goal.DEPENDENCIES;
    if (request.output != null && writes) return request.output;
    boolean isCodeObject = request.options.sides == Sides.DEVICE || isDeviceLanguage(source.kind());
    return switch (request.goal) {
      case PREPROCESS, DEPENDENCIES, CHECK -> "-";
      case ASSEMBLY -> named(source, assemblyExtension(source));
      default -> named(source, request.options.writesPtx ? ".ptx" : isCodeObject ? ".hsaco" : ".o");
    };
  }

  private String assemblyExtension(Input source) {
    if (request.options.assemblyAsCxx) {
      return source.kind() == InputKind.HIP ? ".hip.cpp.ii" : ".cu.cpp.ii";
    }
    return request.options.emitLlvm ? ".ll" : ".s";
  }

  private String named(Input source, String extension) {
    return request.outputDirectory
        + withExtension(source.text().substring(source.text().lastIndexOf('/') + 1), extension);
  }

  /** The path with another extension in place of its own, if it has one. */
  private static String withExtension(String path, String extension) {
    int dot = path.lastIndexOf('.');
    return (dot > path.lastIndexOf('/') + 1 ? path.substring(0, dot) : path) + extension;
  }

  private void protectUsersFiles() {
    for (Input input : request.inputs) {
      if (links ? input.kind().isFile() : input.kind().isSource()) {
        UsersFiles.requireReadable(input.text());
      }
    }
    List<String> outputs = new ArrayList<>();
    Set<String> rules = new LinkedHashSet<>();
    if (links) outputs.add(program);
    for (Job job : jobs) {
      if (!links) outputs.add(job.output().name());
      if (request.options.listing != Listing.NONE) rules.add(job.ruleFile());
    }
    outputs.addAll(rules);
    UsersFiles files = new UsersFiles(request);
    Set<Path> seen = new HashSet<>();
    for (String output : outputs) {
      files.requireReplaceable(output);
      if (!new Output(output, workspace).isStream()
          && !seen.add(Path.of(output).toAbsolutePath().normalize())) {
        throw new Failure(DriverMessage.SAME_OUTPUT, output);
      }
    }
  }
}
