package gpucc.cli.options;

import gpucc.cli.options.Request.Goal;
import gpucc.driver.device.CudaToolkit;
import gpucc.driver.job.DriverMessage;
import gpucc.driver.job.Failure;
import gpucc.driver.job.Input;
import gpucc.driver.job.InputKind;
import gpucc.driver.job.Options;
import gpucc.driver.job.Options.Listing;
import gpucc.driver.job.Options.Sides;
import gpucc.frontend.diagnostics.Diagnostics.Warnings;
import gpucc.frontend.preprocess.PreprocessorOptions.Define;
import gpucc.frontend.preprocess.PreprocessorOptions.Undefine;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What each flag does to the request. */
final class FlagActions {

  private static final Set<String> NVCC_WARNING_KINDS =
      Set.of(
          "all-warnings",
          "cross-execution-space-call",
          "reorder",
          "deprecated-declarations",
          "default-stream-launch",
          "ext-lambda-captures-this",
          "missing-launch-bounds");

  private final Request request = new Request();
  private final Options options = request.options;
  private final Options.Device device = options.device;
  private final FamilyFlags families = new FamilyFlags(request);
  private boolean isOfast;
  private final List<String> filesBeforeLanguage = new ArrayList<>();
  private @Nullable InputKind language;

  /** A flag that ended one {@code -Xcompiler}, whose value comes in the next. */
  private @Nullable Flag awaitsValue;

  Request finish() {
    families.refuseOtherLayouts();
    device.fastMath |= isOfast;
    options.showsLink = options.actsAsHipcc && request.verbose;
    options.listsMacros &= request.goal == Goal.PREPROCESS;
    if (options.listsMacros) options.hostFlags.add("-dM");
    if (options.omitsLineMarkers && request.goal == Goal.PREPROCESS) options.hostFlags.add("-P");
    // The host compiler's second run may be for a library, and may add debug sections of its own.
    if (options.assemblyAsCxx) options.hostFlags.addAll(List.of("-fPIC", "-g0"));
    return request;
  }

  void addInput(String file) {
    if (!options.namesLanguage) filesBeforeLanguage.add(file);
    request.inputs.add(new Input(file, InputKind.ofFile(file, language)));
  }

  static boolean isLevel(String word) {
    return word.equals("fast") || (word.length() == 1 && "0123456789szg".contains(word));
  }

  static boolean isNvccWarningKind(String word) {
    return NVCC_WARNING_KINDS.contains(word.split(",", -1)[0]);
  }

  /** For a flag that takes no value, {@code value} is its first spelling. */
  void apply(Flag flag, String value) {
    switch (flag) {
      case OUTPUT -> request.output = value;
      case OUTPUT_DIRECTORY -> request.outputDirectory = value + "/";
      case PREPROCESS -> request.stopAt(Goal.PREPROCESS);
      case LIST_MACROS -> options.listsMacros = true;
      case NO_LINE_MARKERS -> options.omitsLineMarkers = true;
      case SYNTAX_ONLY -> request.stopAt(Goal.CHECK);
      case ASSEMBLY -> request.stopAt(Goal.ASSEMBLY);
      case EMIT_LLVM -> options.emitLlvm = true;
      case COMPILE -> request.stopAt(Goal.OBJECT);
      case DEVICE_COMPILE -> applyAll(value, Flag.COMPILE, Flag.RELOCATABLE);
      case DEVICE_LINK -> request.stopAt(Goal.DEVICE_LINK);
      case CODE_OBJECT -> applyAll(value, Flag.COMPILE, Flag.DEVICE_ONLY);
      case PTX -> {
        options.writesPtx = true;
        apply(Flag.CODE_OBJECT, value);
      }
      case BUNDLE, NO_BUNDLE -> options.alwaysBundles = flag == Flag.BUNDLE;
      case ARCHIVE_OPTIONS -> options.archiveFlags.addAll(ResponseFiles.split(value, ","));
      case LIBRARY_ARCHIVE -> request.stopAt(Goal.ARCHIVE);
      case HOST_SOURCE -> {
        options.assemblyAsCxx = true;
        request.stopAt(Goal.ASSEMBLY);
      }
      case NVIDIA_OUTPUT -> throw new Failure(DriverMessage.NVIDIA_OUTPUT, value);
      case SHARED -> options.shared = true;
      case RUN -> request.run = true;
      case RUN_ARGUMENTS -> request.runArguments.addAll(ResponseFiles.split(value, ","));
      case DEVICE_ONLY -> options.sides = Sides.DEVICE;
      case HOST_ONLY -> options.sides = Sides.HOST;
      case LANGUAGE -> setLanguage(value);
      case AS_HIPCC -> options.actsAsHipcc = true;
      case TARGET -> addTargets(value);
      case GENERATE_CODE ->
          addTargets(value.substring(value.indexOf("arch=") + "arch=".length()).split(",", -1)[0]);
      case LIST_TARGETS -> request.stopAt(Goal.LIST_TARGETS);
      case WAVE_64 -> device.wave64 = true;
      case TRIPLE -> checkTriple(value);
      case POINTER_BITS -> families.apply("-m" + value);
      case THREADS -> number(flag, value);
      case TARGET_FEATURES -> setFeatures(value);
      case DEFINE -> options.macros.add(new Define(value));
      case UNDEFINE -> options.macros.add(new Undefine(value));
      case INCLUDE_DIRECTORY -> options.includeDirectories.add(value);
      case SYSTEM_DIRECTORY -> options.systemDirectories.add(value);
      case INCLUDE -> options.forcedIncludes.add(value);
      case STANDARD -> options.standard = value.replaceFirst("\\+\\+(98|03)$", "++11");
      case OPENCL_STANDARD -> setOpenClVersion(value);
      case KERNEL_ARGUMENT_INFO -> device.kernelArgumentNames = true;
      case SINGLE_CONSTANTS -> options.singlePrecisionConstants = true;
      case ROUNDED_DIVISION -> applyAll("true", Flag.PRECISE_DIVISION, Flag.PRECISE_ROOTS);
      case NO_OPTIMIZATION -> setLevel("0");
      case LIST_DEPENDENCIES, LIST_USER_DEPENDENCIES, DEPENDENCIES, USER_DEPENDENCIES ->
          wantDependencies(flag);
      case DEPENDENCY_FILE -> request.dependencies.file = value;
      case DEPENDENCY_TARGET, QUOTED_DEPENDENCY_TARGET ->
          request.dependencies.targetFlags.addAll(List.of(flag.spellings.getFirst(), value));
      case PHONY_DEPENDENCIES -> request.dependencies.phony = true;
      case OPTIMIZE -> setLevel(isLevel(value) ? value : "1");
      case DEBUG -> applyAll("-g", Flag.LINE_INFO, Flag.HOST_AS_IS);
      case NO_DEBUG -> {
        device.lineTables = false;
        options.hostFlags.add(value);
      }
      case LINE_INFO -> device.lineTables = true;
      case FAST_MATH -> device.fastMath = true;
      case FUSE -> device.contract = truth(flag, value);
      case CONTRACT -> setContraction(!value.equals("off"));
      case FLUSH -> device.flushDenormals = truth(flag, value);
      case PRECISE_DIVISION -> device.preciseDivision = truth(flag, value);
      case PRECISE_ROOTS -> device.preciseRoots = truth(flag, value);
      case MAX_THREADS -> device.maxThreads = number(flag, value);
      case MAX_REGISTERS -> device.maxRegisters = number(flag, value);
      case RELOCATABLE -> device.relocatable = true;
      case SET_RELOCATABLE -> device.relocatable = truth(flag, value);
      case DEFAULT_STREAM -> options.perThreadDefaultStream = isPerThread(value);
      case UNIT_ID -> device.unitId = value;
      case LLVM -> device.internalize |= value.endsWith("-amdgpu-internalize-symbols");
      case HOST_COMPILER ->
          options.hostCompiler = Files.isDirectory(Path.of(value)) ? value + "/g++" : value;
      case COMPILER_OPTIONS -> addCompilerOptions(value);
      case HOST_OPTION -> options.hostFlags.add(value);
      case DEVICE_OPTION -> addDeviceOption(value);
      case LINKER_OPTIONS -> {
        for (String word : ResponseFiles.split(value, ",")) addLinkerFlag("-Wl," + word);
      }
      case LIBRARY -> request.inputs.add(new Input(value, InputKind.LIBRARY));
      case LIBRARY_DIRECTORY -> options.libraryDirectories.add(value);
      case NO_WARNINGS -> setWarnings(Warnings.IGNORE, value);
      case WARNINGS_AS_ERRORS -> setWarnings(Warnings.AS_ERRORS, value);
      case WARNING -> addWarningFlag("-W" + value);
      case FEATURE, MACHINE -> families.apply(flag.spellings.getFirst() + value);
      case NO_DEPRECATION_WARNINGS -> options.hostFlags.add("-Wno-deprecated-declarations");
      case NO_EXCEPTIONS -> options.hostFlags.add("-fno-exceptions");
      case TEMPLATE_DEPTH -> options.hostFlags.add("-ftemplate-depth=" + number(flag, value));
      case HOST_AS_IS -> options.hostFlags.add(value);
      case RESOURCE_USAGE -> device.resourceUsage = true;
      case ASSEMBLER_OPTIONS -> addAssemblerOptions(ResponseFiles.split(value, ",="));
      case EXPLAIN_VARIABLES -> device.explainVariables = true;
      case STOP_AFTER -> device.stopAfter = value;
      case PRINT_AFTER -> device.printAfter.addAll(ResponseFiles.split(value, ","));
      case VERIFY -> device.verify = true;
      case DEVICE_IR -> device.replacementIr = value;
      case VERBOSE -> request.verbose = true;
      case DRY_RUN -> request.dryRun = true;
      case FIND_FILE, FIND_PROGRAM -> apply(Flag.QUESTION, flag.spellings.getFirst() + "=" + value);
      case QUESTION, OPENCL_VENDORS -> {
        request.questions.add(value.startsWith("--print") ? value.substring(1) : value);
        request.stopAt(Goal.ANSWERS);
      }
      case VERSION -> request.stopAt(Goal.VERSION);
      case HELP -> request.stopAt(Goal.HELP);
      case UNFOLLOWED, UNFOLLOWED_WITH_VALUE -> request.unfollowed.add(value);
      case OPTIONS_FILE, IGNORED, IGNORED_WITH_VALUE -> {}
    }
  }

  private void applyAll(String value, Flag... flags) {
    for (Flag flag : flags) apply(flag, value);
  }

  /** clang's -x holds for the files after it, and nvcc's for all. */
  private void setLanguage(String name) {
    language = InputKind.ofLanguage(name);
    if (language == null && !name.equals("none")) throw badValue(Flag.LANGUAGE, name);
    if (!options.namesLanguage && name.equals("cu")) {
      request.inputs.replaceAll(
          input ->
              filesBeforeLanguage.contains(input.text())
                  ? new Input(input.text(), InputKind.ofFile(input.text(), language))
                  : input);
    }
    options.namesLanguage = true;
  }

  private void addTargets(String list) {
    for (String name : ResponseFiles.split(list, ",")) {
      if (name.startsWith("sm_") || name.startsWith("compute_") || name.startsWith("lto_")) {
        int start = name.indexOf('_') + 1;
        int end = start;
        while (end < name.length() && Character.isDigit(name.charAt(end))) end++;
        device.cudaArchitecture =
            CudaToolkit.preferred(
                device.cudaArchitecture, 10 * number(Flag.TARGET, name.substring(start, end)));
      } else if (!name.equals("all") && !name.equals("all-major")) {
        device.targets.add(name);
      }
    }
  }

  private void setFeatures(String features) {
    for (String feature : ResponseFiles.split(features, ",")) {
      switch (feature) {
        case "-flat-for-global", "+flat-for-global" ->
            device.flatForGlobal = feature.startsWith("+");
        case "+wavefrontsize64" -> device.wave64 = true;
        default -> throw badValue(Flag.TARGET_FEATURES, feature);
      }
    }
  }

  private void setContraction(boolean isAllowed) {
    device.contract = isAllowed;
    if (!isAllowed) options.hostFlags.add("-ffp-contract=off");
  }

  private void setOpenClVersion(String version) {
    options.openClVersion =
        switch (version) {
          case "CL", "CL1.0", "cl", "cl1.0" -> 100;
          case "CL1.1", "cl1.1" -> 110;
          case "CL1.2", "cl1.2" -> 120;
          case "CL2.0", "cl2.0" -> 200;
          case "CL3.0", "cl3.0" -> 300;
          default -> throw badValue(Flag.OPENCL_STANDARD, version);
        };
  }

  private void wantDependencies(Flag flag) {
    boolean isAll = flag == Flag.LIST_DEPENDENCIES || flag == Flag.DEPENDENCIES;
    options.listing = isAll ? Listing.ALL_FILES : Listing.USERS_FILES;
    if (flag == Flag.LIST_DEPENDENCIES || flag == Flag.LIST_USER_DEPENDENCIES) {
      request.stopAt(Goal.DEPENDENCIES);
    }
  }

  private void setLevel(String level) {
    options.hostFlags.add("-O" + level);
    isOfast = level.equals("fast");
    device.level =
        switch (level) {
          case "0" -> 0;
          case "1", "g" -> 1;
          case "2", "s", "z" -> 2;
          default -> 3;
        };
  }

  private void setWarnings(Warnings warnings, String hostFlag) {
    if (request.warnings != Warnings.IGNORE) request.warnings = warnings;
    options.hostFlags.add(hostFlag);
  }

  /** nvcc preprocesses both sides with the host compiler, so its macros reach device code too. */
  private void addCompilerOptions(String list) {
    boolean keepsCommas = list.contains("-Wl,") || list.contains("-Wp,");
    Iterator<String> words = ResponseFiles.split(list, keepsCommas ? "" : ",").iterator();
    while (words.hasNext()) {
      String word = words.next();
      Flag shared = sharedFlagOf(word);
      if (shared != null) {
        String value = word.substring(shared.spellings.getFirst().length());
        if (value.isEmpty() && !words.hasNext()) awaitsValue = shared;
        else {
          apply(
              shared,
              value.isEmpty() ? words.next() : value.substring(value.startsWith("=") ? 1 : 0));
        }
      } else if (awaitsValue != null) {
        apply(awaitsValue, word);
        awaitsValue = null;
      } else if (word.equals("--version") || Flag.QUESTION.spellings.contains(word)) {
        apply(Flag.QUESTION, word);
      } else if (word.startsWith("-Wp,")) {
        addWarningFlag(word);
      } else if (word.startsWith("-Wl,") || word.startsWith("-l")) {
        addLinkerFlag(word);
      } else if (!word.startsWith("-flto")) {
        options.hostFlags.add(word);
      }
    }
  }

  private static @Nullable Flag sharedFlagOf(String word) {
    for (Flag flag :
        List.of(Flag.DEFINE, Flag.UNDEFINE, Flag.INCLUDE_DIRECTORY, Flag.SYSTEM_DIRECTORY)) {
      if (word.startsWith(flag.spellings.getFirst())) return flag;
    }
    if (word.startsWith("-std=") && word.contains("++")) return Flag.STANDARD;
    return word.equals("-include") ? Flag.INCLUDE : null;
  }

  /** ptxas's other options tune NVIDIA's machine code. */
  private void addAssemblerOptions(List<String> words) {
    for (int i = 0; i < words.size(); i++) {
      device.resourceUsage |= Flag.VERBOSE.spellings.contains(words.get(i));
      if (Flag.MAX_REGISTERS.spellings.contains(words.get(i)) && i + 1 < words.size()) {
        apply(Flag.MAX_REGISTERS, words.get(i + 1));
      }
    }
  }

  /** A flag for the device side does what it would for both, but leaves the host's flags alone. */
  private void addDeviceOption(String flag) {
    List<String> hostFlags = List.copyOf(options.hostFlags);
    if (flag.startsWith("-O") && isLevel(flag.substring(2))) {
      setLevel(flag.substring(2));
    } else if (flag.startsWith("-g")) {
      device.lineTables = !flag.equals("-g0");
    } else if (flag.startsWith("-ffp-contract=")) {
      apply(Flag.CONTRACT, flag.substring("-ffp-contract=".length()));
    } else if (flag.startsWith("-f") || flag.startsWith("-m")) {
      families.apply(flag);
      boolean isHosts = options.hostFlags.size() > hostFlags.size() && !flag.endsWith("fast-math");
      if (isHosts) throw badValue(Flag.DEVICE_OPTION, flag);
    } else if (!flag.startsWith("-W")) {
      throw badValue(Flag.DEVICE_OPTION, flag);
    }
    options.hostFlags.clear();
    options.hostFlags.addAll(hostFlags);
  }

  private void addLinkerFlag(String word) {
    request.inputs.add(new Input(word, InputKind.LINKER_FLAG));
  }

  private void addWarningFlag(String flag) {
    if (flag.startsWith("-Wl,")) {
      addLinkerFlag(flag);
    } else if (flag.startsWith("-Wp,-D") || flag.startsWith("-Wp,-U")) {
      addCompilerOptions(flag.substring("-Wp,".length()));
    } else if (flag.startsWith("-Werror=")
        && isNvccWarningKind(flag.substring("-Werror=".length()))) {
      setWarnings(Warnings.AS_ERRORS, "-Werror");
    } else if (!InertFlags.isInFamily(flag)) {
      options.hostFlags.add(flag);
    }
  }

  private static void checkTriple(String triple) {
    boolean isHost =
        triple.startsWith("x86_64-") && triple.contains("linux") && !triple.endsWith("x32");
    if (!isHost && !triple.startsWith("amdgcn")) throw badValue(Flag.TRIPLE, triple);
  }

  private static boolean isPerThread(String defaultStream) {
    return switch (defaultStream) {
      case "per-thread" -> true;
      case "legacy", "null" -> false;
      default -> throw badValue(Flag.DEFAULT_STREAM, defaultStream);
    };
  }

  private static boolean truth(Flag flag, String value) {
    if (!value.equals("true") && !value.equals("false")) throw badValue(flag, value);
    return value.equals("true");
  }

  private static int number(Flag flag, String value) {
    try {
      return Integer.parseUnsignedInt(value);
    } catch (NumberFormatException e) {
      throw badValue(flag, value);
    }
  }

  private static Failure badValue(Flag flag, String value) {
    return new Failure(DriverMessage.BAD_VALUE, value, flag.spellings.getFirst());
  }
}
