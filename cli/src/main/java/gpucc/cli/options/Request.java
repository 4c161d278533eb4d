package gpucc.cli.options;

import gpucc.driver.job.Input;
import gpucc.driver.job.Options;
import gpucc.driver.job.Options.Stage;
import gpucc.frontend.diagnostics.Diagnostics.Warnings;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a command line asks for. {@link CommandLineReader} fills it in, and jobs only read it. */
public final class Request {
  /** The last stage to run. The earliest one asked for wins, as with other compilers. */
  public enum Goal {
    HELP,
    VERSION,
    LIST_TARGETS,
    ANSWERS,
    DEPENDENCIES,
    PREPROCESS,
    CHECK,
    ASSEMBLY,
    DEVICE_LINK,
    OBJECT,
    ARCHIVE,
    PROGRAM
  }

  public final Options options = new Options();

  public Goal goal = Goal.PROGRAM;
  public final List<Input> inputs = new ArrayList<>();
  public @Nullable String output;

  /** What goes before the names that gpucc chooses for outputs. */
  public String outputDirectory = "";

  /** The flags that ask for a report or a by-product that gpucc does not make. */
  public final List<String> unfollowed = new ArrayList<>();

  /** The response files that were read. */
  public final List<String> optionFiles = new ArrayList<>();

  /** Flags such as {@code -print-search-dirs}. */
  public final List<String> questions = new ArrayList<>();

  public boolean dryRun;
  public boolean run;
  public final List<String> runArguments = new ArrayList<>();
  public boolean verbose;
  public Warnings warnings = Warnings.SHOW;
  public boolean sarif;

  public final Dependencies dependencies = new Dependencies();

  /** The make rule to write beside the output. */
  public static final class Dependencies {

    public boolean phony;
    public @Nullable String file;

    /** {@code -MT} and {@code -MQ}, each followed by its target. */
    public final List<String> targetFlags = new ArrayList<>();
  }

  Request() {
    options.colour = Boolean.getBoolean("gpucc.terminal");
    options.device.verify = System.getenv("GPUCC_VERIFY") != null;
  }

  /** What holds until a command line has been read. */
  public static Request initial() {
    return new Request();
  }

  /** nvcc's {@code --run} starts a lone {@code .exe} as it is. Meson writes quotes around it. */
  public @Nullable String builtProgram() {
    if (!run || dryRun || inputs.size() != 1) return null;
    String name = inputs.getFirst().text().replaceFirst("^\"(.*)\"$", "$1");
    return name.endsWith(".exe") ? name : null;
  }

  void stopAt(Goal stage) {
    if (stage.compareTo(goal) < 0) goal = stage;
    options.stage =
        switch (goal) {
          case DEPENDENCIES -> Stage.DEPENDENCIES;
          case PREPROCESS -> Stage.PREPROCESS;
          case CHECK -> Stage.CHECK;
          case ASSEMBLY -> Stage.ASSEMBLY;
          default -> Stage.OBJECT;
        };
  }
}
