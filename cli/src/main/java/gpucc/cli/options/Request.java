package gpucc.cli.options;

import gpucc.frontend.diagnostics.Diagnostics.Warnings;
import gpucc.frontend.preprocess.PreprocessorOptions.MacroOption;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a command line asks for. {@link CommandLineReader} fills it in, and jobs only read it. */
public final class Request {
  /** The last stage to run. The earliest one asked for wins, as with other compilers. */
  public enum Goal {
    HELP,
    VERSION,
    LIST_TARGETS,
    DEPENDENCIES,
    PREPROCESS,
    CHECK,
    ASSEMBLY,
    DEVICE_LINK,
    OBJECT,
    ARCHIVE,
    PROGRAM
  }

  /** Which sides of a CUDA or HIP file the output holds. */
  public enum Sides {
    BOTH,
    DEVICE,
    HOST
  }

  /** A file, or a word for the linker; their order matters. */
  public record Input(String text, InputKind kind) {}

  public Goal goal = Goal.PROGRAM;
  public Sides sides = Sides.BOTH;
  public final List<Input> inputs = new ArrayList<>();
  public boolean namesLanguage;
  public @Nullable String output;

  /** What goes before the names that gpucc chooses for outputs. */
  public String outputDirectory = "";

  public boolean emitLlvm;
  public boolean shared;
  public boolean alwaysBundles;
  public final List<String> archiveFlags = new ArrayList<>();

  /** The flags that ask for a report or a by-product that gpucc does not make. */
  public final List<String> unfollowed = new ArrayList<>();

  /** The response files that were read. */
  public final List<String> optionFiles = new ArrayList<>();

  public boolean run;
  public final List<String> runArguments = new ArrayList<>();
  public boolean verbose;
  public Warnings warnings = Warnings.SHOW;
  public boolean colour = Boolean.getBoolean("gpucc.terminal");
  public boolean sarif;

  public final List<MacroOption> macros = new ArrayList<>();
  public final List<String> includeDirectories = new ArrayList<>();
  public final List<String> systemDirectories = new ArrayList<>();
  public final List<String> forcedIncludes = new ArrayList<>();
  public @Nullable String standard;
  public boolean openCl2;
  public boolean perThreadDefaultStream;

  public final Dependencies dependencies = new Dependencies();
  public final Device device = new Device();

  public String hostCompiler = "g++";

  /** For compiling and for linking. */
  public final List<String> hostFlags = new ArrayList<>();

  public final List<String> libraryDirectories = new ArrayList<>();

  /** The make rule to write beside the output. */
  public static final class Dependencies {
    public boolean wanted;
    public boolean withSystemHeaders;
    public boolean phony;
    public @Nullable String file;

    /** {@code -MT} and {@code -MQ}, each followed by its target. */
    public final List<String> targetFlags = new ArrayList<>();
  }

  /** How to compile device code. */
  public static final class Device {
    /** Target ids and {@code native}; empty for the default. */
    public final Set<String> targets = new LinkedHashSet<>();

    /** The value of {@code __CUDA_ARCH__}, or 0 for the default. */
    public int cudaArchitecture;

    public int level = 3;
    public boolean wave64;
    public boolean flatForGlobal = true;
    public boolean lineTables;
    public boolean fastMath;
    public boolean preciseDivision;
    public boolean preciseRoots;
    public int maxThreads = 1024;
    public boolean contract = true;
    public boolean flushDenormals;
    public int maxRegisters;
    public boolean relocatable;
    public @Nullable String unitId;
    public boolean internalize;
    public boolean kernelArgumentNames;
    public boolean resourceUsage;
    public boolean explainVariables;
    public @Nullable String stopAfter;
    public final Set<String> printAfter = new LinkedHashSet<>();
    public boolean verify = System.getenv("GPUCC_VERIFY") != null;

    /** A file of LLVM IR to compile in place of the source's device side. */
    public @Nullable String replacementIr;
  }

  void stopAt(Goal stage) {
    if (stage.compareTo(goal) < 0) goal = stage;
  }
}
