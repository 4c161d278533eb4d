package gpucc.cli;

import gpucc.cli.compile.CudaToolkit;
import gpucc.cli.jobs.Console;
import gpucc.cli.jobs.Failure;
import gpucc.cli.jobs.JobLog;
import gpucc.cli.jobs.Session;
import gpucc.cli.jobs.Task;
import gpucc.cli.jobs.Workspace;
import gpucc.cli.options.CommandLineReader;
import gpucc.cli.options.Request;
import gpucc.isa.Processor;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** The {@code gpucc} command. The launcher names gpucc's directory in {@code gpucc.home}. */
public final class Main {
  private Main() {}

  public static void main(String[] arguments) {
    int status = run(List.of(arguments));
    System.out.flush();
    // An orderly exit would wait for the JIT compiler's threads.
    Runtime.getRuntime().halt(status);
  }

  /** Runs one command line, and gives its exit status. */
  public static int run(List<String> arguments) {
    try (Workspace workspace = new Workspace()) {
      Runtime.getRuntime().addShutdownHook(new Thread(workspace::close));
      return new Task<>(() -> run(arguments, workspace)).await();
    }
  }

  private static int run(List<String> arguments, Workspace workspace) {

    Request unread = new Request();
    return new Reporter(unread, new JobLog(false), new Console(unread))
        .statusOf(() -> serve(CommandLineReader.read(arguments), workspace));
  }

  private static int serve(Request request, Workspace workspace) {
    switch (request.goal) {
      case HELP -> System.out.print(CommandLineReader.help());
      case VERSION ->
          System.out.println(
              "gpucc "
                  + Main.class.getPackage().getImplementationVersion()
                  + "\n"
                  + CudaToolkit.compatibility());
      case LIST_TARGETS -> {
        for (Processor processor : Processor.values()) System.out.println(processor);
      }
      default -> {
        return compile(request, workspace);
      }
    }
    return 0;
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
    if (request.verbose) System.err.println(CudaToolkit.settings(home, request.hostCompiler));
    JobLog log = new JobLog(request.verbose);
    try (Console console = new Console(request)) {
      Session session = new Session(home, workspace, log, console);
      Reporter reporter = new Reporter(request, log, console);
      return reporter.statusOf(
          () -> new Driver(request, session, reporter, new Plan(request, session)).run());
    }
  }
}
