package gpucc.cli;

import gpucc.cli.options.CommandLineReader;
import gpucc.cli.options.Request;
import gpucc.driver.device.CudaToolkit;
import gpucc.driver.device.Macros;
import gpucc.driver.host.Tools;
import gpucc.driver.host.Workspace;
import gpucc.driver.job.Failure;
import gpucc.driver.job.Session;
import gpucc.driver.job.Task;
import gpucc.isa.Processor;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;

/** The {@code gpucc} command. The launcher names gpucc's directory in {@code gpucc.home}. */
public final class Main {
  /** As in hip_version.h. Build tools take the first number that they see for HIP's. */
  private static final String HIP_VERSION = "HIP version: 6.2.0\n";

  private Main() {}

  public static void main(String[] arguments) {
    int status = run(List.of(arguments));
    // An orderly exit would wait for the JIT compiler's threads.
    Runtime.getRuntime().halt(status);
  }

  /** Runs one command line, and gives its exit status. */
  public static int run(List<String> arguments) {
    try (Workspace workspace = new Workspace()) {
      Runtime.getRuntime().addShutdownHook(new Thread(workspace::close));
      HeapWatch.start();
      return new Task<>(() -> run(arguments, workspace)).await();
    }
  }

  private static int run(List<String> arguments, Workspace workspace) {
    return new Console(Request.initial())
        .statusOf(_ -> serve(CommandLineReader.read(arguments), workspace));
  }

  private static int serve(Request request, Workspace workspace) {
    switch (request.goal) {
      case HELP -> print(CommandLineReader.help());
      case VERSION -> print(version(request));
      case LIST_TARGETS -> {
        for (Processor processor : Processor.values()) print(processor + "\n");
      }
      default -> {
        return compile(request, workspace);
      }
    }
    return 0;
  }

  private static String version(Request request) {
    if (CMakeHip.isAsking()) return CMakeHip.VERSION;
    String own = "gpucc " + Main.class.getPackage().getImplementationVersion() + "\n";
    return request.options.actsAsHipcc
        ? HIP_VERSION + own
        : own + CudaToolkit.compatibility() + "\n";
  }

  private static void print(String text) {
    Output.toStandardOutput(text.getBytes(StandardCharsets.UTF_8));
  }

  /** The real path, since gpucc's own headers are told from the user's by their paths' text. */
  private static Path home() {
    String named = System.getProperty("gpucc.home");
    try {
      return Path.of(named).toRealPath();
    } catch (IOException e) {
      throw Failure.unreadable(named, e);
    }
  }

  private static int compile(Request request, Workspace workspace) {
    Path home = home();
    if (CMakeHip.isAsking()) request.options.macros.addAll(Macros.CLANG);
    if (request.verbose || request.dryRun) {
      System.err.println(CudaToolkit.settings(home, request.options.hostCompiler));
      System.err.println(CMakeHip.settings(request.options, home));
    }
    Console console = new Console(request);
    Tools tools = new Tools(new Session(home, console), workspace);
    if (request.goal == Request.Goal.ANSWERS) {
      return console.statusOf(_ -> new Questions(request.options, tools).answer(request.questions));
    }
    String built = request.builtProgram();
    if (built != null) return console.statusOf(_ -> Run.start(built, request, tools));
    console.warnOfUnfollowedFlags();
    int status = console.statusOf(_ -> new Run(request, console, tools).run());
    return console.finish() ? status : 1;
  }
}
