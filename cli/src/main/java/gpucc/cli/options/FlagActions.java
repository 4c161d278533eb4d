package gpucc.cli.options;

import gpucc.cli.jobs.DriverMessage;
import gpucc.cli.jobs.Failure;
import gpucc.cli.options.Request.Goal;
import gpucc.cli.options.Request.Input;
import gpucc.cli.options.Request.Sides;
import gpucc.frontend.diagnostics.Diagnostics.Warnings;
import gpucc.frontend.preprocess.PreprocessorOptions.Define;
import gpucc.frontend.preprocess.PreprocessorOptions.Undefine;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What each flag does to the request. */
final class FlagActions {
  /** These would give the host another data layout than the device. */
  private static final List<String> LAYOUT_FLAGS =
      List.of(
          "-m32",
          "-mx32",
          "-fshort-enums",
          "-fshort-wchar",
          "-fpack-struct",
          "-funsigned-char",
          "-fno-signed-char",
          "-mms-bitfields",
          "-stdlib=libc++");

  /** The starts of flags that g++ lacks, and that change nothing a correct program can observe. */
  private static final List<String> NOT_FOR_HOST =
      List.of(
          "-fgpu-",
          "-fno-gpu-",
          "-fhip-",
          "-fno-hip-",
          "-fcuda-",
          "-fno-cuda-",
          "-munsafe-fp-atomics",
          "-mno-unsafe-fp-atomics",
          "-mcumode",
          "-mno-cumode",
          "-mno-wavefrontsize64",
          "-mcode-object-version",
          "-mprintf-kind",
          "-Wno-deprecated-gpu-targets",
          "-flto",
          "-fno-slp-vectorize",
          "-fslp-vectorize",
          "-Wext-lambda",
          "-Wdefault-stream-launch",
          "-Wreorder",
          "-Wmissing-launch-bounds",
          "-Weverything",
          "-Wno-error=unused-command-line-argument",
          "-Wno-error=pass-failed",
          "-ferror-limit",
          "-fvectorize",
          "-fno-vectorize",
          "-fno-crash-diagnostics",
          "-fdenormal-fp-math",
          "-fno-legacy-pass-manager",
          "-foffload-",
          "-fno-offload-",
          "-mamdgpu-",
          "-mno-amdgpu-");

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
  private final Request.Device device = request.device;
  private final List<String> filesBeforeLanguage = new ArrayList<>();
  private @Nullable InputKind language;

  Request finish() {
    for (String flag : request.hostFlags) {
      for (String layoutFlag : LAYOUT_FLAGS) {
        if (flag.startsWith(layoutFlag)) throw new Failure(DriverMessage.LAYOUT_FLAG, flag);
      }
    }
    return request;
  }

  void addInput(String file) {
    if (!request.namesLanguage) filesBeforeLanguage.add(file);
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
      case SYNTAX_ONLY -> request.stopAt(Goal.CHECK);
      case ASSEMBLY -> request.stopAt(Goal.ASSEMBLY);
      case EMIT_LLVM -> request.emitLlvm = true;
      case COMPILE -> request.stopAt(Goal.OBJECT);
      case DEVICE_COMPILE -> applyAll(value, Flag.COMPILE, Flag.RELOCATABLE);
      case DEVICE_LINK -> request.stopAt(Goal.DEVICE_LINK);
      case CODE_OBJECT -> applyAll(value, Flag.COMPILE, Flag.DEVICE_ONLY);
      case LIBRARY_ARCHIVE -> request.stopAt(Goal.ARCHIVE);
      case NVIDIA_OUTPUT -> throw new Failure(DriverMessage.NVIDIA_OUTPUT, value);
      case SHARED -> request.shared = true;
      case RUN -> request.run = true;
      case RUN_ARGUMENTS -> request.runArguments.addAll(ResponseFiles.split(value, ","));
      case DEVICE_ONLY -> request.sides = Sides.DEVICE;
      case HOST_ONLY -> request.sides = Sides.HOST;
      case LANGUAGE -> setLanguage(value);
      case TARGET -> addTargets(value);
      case GENERATE_CODE ->
          addTargets(value.substring(value.indexOf("arch=") + "arch=".length()).split(",", -1)[0]);
      case LIST_TARGETS -> request.stopAt(Goal.LIST_TARGETS);
      case WAVE_64 -> device.wave64 = true;
      case TARGET_FEATURES -> setFeatures(value);
      case DEFINE -> request.macros.add(new Define(value));
      case UNDEFINE -> request.macros.add(new Undefine(value));
      case INCLUDE_DIRECTORY -> request.includeDirectories.add(value);
      case SYSTEM_DIRECTORY -> request.systemDirectories.add(value);
      case INCLUDE -> request.forcedIncludes.add(value);
      case STANDARD -> request.standard = value;
      case OPENCL_STANDARD -> setOpenClVersion(value);
      case KERNEL_ARGUMENT_INFO -> device.kernelArgumentNames = true;
      case LIST_DEPENDENCIES, LIST_USER_DEPENDENCIES, DEPENDENCIES, USER_DEPENDENCIES ->
          wantDependencies(flag);
      case DEPENDENCY_FILE -> request.dependencies.file = value;
      case DEPENDENCY_TARGET, QUOTED_DEPENDENCY_TARGET ->
          request.dependencies.targetFlags.addAll(List.of(flag.spellings.getFirst(), value));
      case PHONY_DEPENDENCIES -> request.dependencies.phony = true;
      case OPTIMIZE -> setLevel(isLevel(value) ? value : "1");
      case DEBUG -> applyAll("-g", Flag.LINE_INFO, Flag.HOST_AS_IS);
      case LINE_INFO -> device.lineTables = true;
      case FAST_MATH -> device.fastMath = true;
      case FUSE -> device.contract = truth(flag, value);
      case CONTRACT -> {
        device.contract = !value.equals("off");
        if (!device.contract) request.hostFlags.add("-ffp-contract=off");
      }
      case FLUSH -> device.flushDenormals = truth(flag, value);
      case MAX_REGISTERS -> device.maxRegisters = number(flag, value);
      case RELOCATABLE -> device.relocatable = true;
      case SET_RELOCATABLE -> device.relocatable = truth(flag, value);
      case DEFAULT_STREAM ->
          request.perThreadDefaultStream =
              switch (value) {
                case "per-thread" -> true;
                case "legacy", "null" -> false;
                default -> throw badValue(flag, value);
              };
      case UNIT_ID -> device.unitId = value;
      case LLVM -> device.internalize |= value.endsWith("-amdgpu-internalize-symbols");
      case HOST_COMPILER ->
          request.hostCompiler = Files.isDirectory(Path.of(value)) ? value + "/g++" : value;
      case COMPILER_OPTIONS -> addCompilerOptions(value);
      case DEVICE_OPTION -> addDeviceOption(value);
      case LINKER_OPTIONS -> {
        for (String word : ResponseFiles.split(value, ",")) addLinkerFlag("-Wl," + word);
      }
      case LIBRARY -> request.inputs.add(new Input(value, InputKind.LIBRARY));
      case LIBRARY_DIRECTORY -> request.libraryDirectories.add(value);
      case NO_WARNINGS -> setWarnings(Warnings.IGNORE, value);
      case WARNINGS_AS_ERRORS -> setWarnings(Warnings.AS_ERRORS, value);
      case WARNING, FEATURE, MACHINE -> addFamilyFlag(flag.spellings.getFirst() + value);
      case NO_DEPRECATION_WARNINGS -> request.hostFlags.add("-Wno-deprecated-declarations");
      case NO_EXCEPTIONS -> request.hostFlags.add("-fno-exceptions");
      case TEMPLATE_DEPTH -> request.hostFlags.add("-ftemplate-depth=" + number(flag, value));
      case HOST_AS_IS -> request.hostFlags.add(value);
      case RESOURCE_USAGE -> device.resourceUsage = true;
      case ASSEMBLER_OPTIONS -> {
        List<String> words = ResponseFiles.split(value, ",");
        device.resourceUsage |= words.contains("-v") || words.contains("--verbose");
      }
      case EXPLAIN_VARIABLES -> device.explainVariables = true;
      case STOP_AFTER -> device.stopAfter = value;
      case PRINT_AFTER -> device.printAfter.addAll(ResponseFiles.split(value, ","));
      case VERIFY -> device.verify = true;
      case DEVICE_IR -> device.replacementIr = value;
      case VERBOSE -> request.verbose = true;
      case VERSION -> request.stopAt(Goal.VERSION);
      case HELP -> request.stopAt(Goal.HELP);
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
    if (!request.namesLanguage && name.equals("cu")) {
      request.inputs.replaceAll(
          input ->
              filesBeforeLanguage.contains(input.text())
                  ? new Input(input.text(), InputKind.ofFile(input.text(), language))
                  : input);
    }
    request.namesLanguage = true;
  }

  private void addTargets(String list) {
    for (String name : ResponseFiles.split(list, ",")) {
      if (name.startsWith("sm_") || name.startsWith("compute_") || name.startsWith("lto_")) {
        int start = name.indexOf('_') + 1;
        int end = start;
        while (end < name.length() && Character.isDigit(name.charAt(end))) end++;
        device.cudaArchitecture =
            Math.max(device.cudaArchitecture, 10 * number(Flag.TARGET, name.substring(start, end)));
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

  private void setOpenClVersion(String version) {
    request.openCl2 =
        switch (version) {
          case "CL", "CL1.0", "CL1.1", "CL1.2", "cl", "cl1.0", "cl1.1", "cl1.2" -> false;
          case "CL2.0", "cl2.0" -> true;
          default -> throw badValue(Flag.OPENCL_STANDARD, version);
        };
  }

  private void wantDependencies(Flag flag) {
    request.dependencies.wanted = true;
    request.dependencies.withSystemHeaders =
        flag == Flag.LIST_DEPENDENCIES || flag == Flag.DEPENDENCIES;
    if (flag == Flag.LIST_DEPENDENCIES || flag == Flag.LIST_USER_DEPENDENCIES) {
      request.stopAt(Goal.DEPENDENCIES);
    }
  }

  private void setLevel(String level) {
    request.hostFlags.add("-O" + level);
    device.fastMath |= level.equals("fast");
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
    request.hostFlags.add(hostFlag);
  }

  /** nvcc preprocesses both sides with the host compiler, so its macros reach device code too. */
  private void addCompilerOptions(String list) {
    for (String word : ResponseFiles.split(list, list.contains("-Wl,") ? "" : ",")) {
      if (word.startsWith("-D") && word.length() > 2) {
        apply(Flag.DEFINE, word.substring(2));
      } else if (word.startsWith("-I") && word.length() > 2) {
        apply(Flag.INCLUDE_DIRECTORY, word.substring(2));
      } else if (word.startsWith("-Wl,") || word.startsWith("-l")) {
        addLinkerFlag(word);
      } else if (!word.startsWith("-flto")) {
        request.hostFlags.add(word);
      }
    }
  }

  /** A flag for the device side does what it would for both, but leaves the host's flags alone. */
  private void addDeviceOption(String flag) {
    List<String> hostFlags = List.copyOf(request.hostFlags);
    if (flag.startsWith("-O") && isLevel(flag.substring(2))) {
      setLevel(flag.substring(2));
    } else if (flag.startsWith("-g")) {
      device.lineTables = !flag.equals("-g0");
    } else if (flag.startsWith("-ffp-contract=")) {
      apply(Flag.CONTRACT, flag.substring("-ffp-contract=".length()));
    } else if (flag.equals("-ffast-math") || flag.startsWith("-W") || isNotForHost(flag)) {
      addFamilyFlag(flag);
    } else {
      throw badValue(Flag.DEVICE_OPTION, flag);
    }
    request.hostFlags.clear();
    request.hostFlags.addAll(hostFlags);
  }

  private void addLinkerFlag(String word) {
    request.inputs.add(new Input(word, InputKind.LINKER_FLAG));
  }

  /** The host compiler judges the {@code -W}, {@code -f} and {@code -m} flags that gpucc lacks. */
  private void addFamilyFlag(String flag) {
    switch (flag) {
      case "-fno-gpu-rdc" -> device.relocatable = false;
      case "-ffast-math" -> device.fastMath = true;
      case "-fgpu-flush-denormals-to-zero", "-fcuda-flush-denormals-to-zero" ->
          device.flushDenormals = true;
      case "-fcolor-diagnostics", "-fdiagnostics-color", "-fdiagnostics-color=always" ->
          request.colour = true;
      case "-fno-color-diagnostics", "-fdiagnostics-color=never" -> request.colour = false;
      case "-fdiagnostics-format=sarif" -> request.sarif = true;
      default -> {}
    }
    if (flag.startsWith("-Wl,")) {
      addLinkerFlag(flag);
    } else if (flag.startsWith("-Werror=")
        && isNvccWarningKind(flag.substring("-Werror=".length()))) {
      setWarnings(Warnings.AS_ERRORS, "-Werror");
    } else if (!flag.contains("diagnostics") && !isNotForHost(flag)) {
      request.hostFlags.add(flag);
    }
  }

  private static boolean isNotForHost(String flag) {
    for (String prefix : NOT_FOR_HOST) {
      if (flag.startsWith(prefix)) return true;
    }
    return false;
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
