package gpucc.cli.embedded;

import gpucc.cli.options.CommandLineReader;
import gpucc.cli.options.Request;
import gpucc.cli.options.Request.Goal;
import gpucc.driver.job.DriverMessage;
import gpucc.driver.job.Failure;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Set;

/**
 * Reads the options of NVRTC and hipRTC. Most are nvcc's and clang's, so this class takes out the
 * rest and leaves those to the command line's reader.
 */
final class RtcFlags {
  /** These tune NVIDIA's compiler or its messages, or promise what gpucc does not need. */
  private static final Set<String> INERT =
      names(
          "restrict minimal pch no-cache hip-pch gen-opt-lto ewp extensible-whole-program"
              + " extra-device-vectorization err-no display-error-number no-err-no no-display-error-number");

  private static final Set<String> INERT_WITH_VALUE =
      names(
          "dopt Ofc Ofast-compile modify-stack-limit jtd jump-table-density frandom-seed split-compile"
              + " builtin-move-forward builtin-initializer-list create-pch pch-dir pch-verbose pch-messages"
              + " instantiate-templates-in-pch diag-error diag-suppress diag-warn brief-diag brief-diagnostics");

  final Request request;

  /** Whether a real architecture was named, as {@code sm_80} is and {@code compute_80} is not. */
  boolean wantsBinary;

  boolean linksLate;
  boolean looksBesideIncluder = true;
  private final List<String> words = new ArrayList<>();
  private final List<String> unfollowed = new ArrayList<>();

  RtcFlags(List<String> options) {
    for (Iterator<String> rest = options.iterator(); rest.hasNext(); ) {
      take(rest.next().strip(), rest);
    }
    request = CommandLineReader.read(words);
    request.unfollowed.addAll(unfollowed);
    request.options.colour = false;
    if (!request.inputs.isEmpty()) {
      throw new Failure(DriverMessage.UNKNOWN_FLAG, request.inputs.getFirst().text(), "");
    }
    if (!List.of(Goal.PROGRAM, Goal.OBJECT, Goal.CHECK).contains(request.goal)) {
      throw new Failure(
          DriverMessage.BAD_COMMAND_LINE, "an option asks for an output that is not code");
    }
    wantsBinary |= !request.options.device.targets.isEmpty();
  }

  private static Set<String> names(String list) {
    return Set.of(list.split(" ", -1));
  }

  private void take(String option, Iterator<String> rest) {
    if (!option.startsWith("-")) {
      wantsBinary |= option.startsWith("sm_");
      if (!option.isEmpty()) words.add(option);
      return;
    }
    int end = 0;
    while (end < option.length() && " =".indexOf(option.charAt(end)) < 0) end++;
    String name = option.substring(option.startsWith("--") ? 2 : 1, end);
    boolean hasValue = end < option.length();
    if (INERT.contains(name)) return;
    if (INERT_WITH_VALUE.contains(name)) {
      if (!hasValue && !rest.hasNext()) throw new Failure(DriverMessage.MISSING_VALUE, option);
      if (!hasValue) rest.next();
      return;
    }
    switch (name) {
      case "default-device", "device-as-default-execution-space" ->
          words.add("-D__GPUCC_DEFAULTS_TO_DEVICE__");
      case "device-int128" -> words.add("-D__CUDACC_RTC_INT128__");
      case "no-source-include" -> looksBesideIncluder = false;
      case "fdevice-syntax-only" -> words.add("-fsyntax-only");
      case "hiprtc-no-builtin-header" ->
          words.addAll(List.of("-D__GPUCC_NO_BUILTIN_HEADER__", "-U__HIPCC_RTC__"));
      case "dlto", "dlink-time-opt" -> {
        linksLate = true;
        words.add("-fgpu-rdc");
      }
      case "device-stack-protector", "fdevice-time-trace" -> {
        if (!option.endsWith("=false")) unfollowed.add(option);
      }
      case "use-pch", "device-float128" ->
          throw new Failure(DriverMessage.UNSUPPORTED_FLAG, option);
      default -> {
        boolean isTwoWords = option.startsWith(" ", end) && isWhole(name);
        words.addAll(
            isTwoWords
                ? List.of(option.substring(0, end), option.substring(end).strip())
                : List.of(option));
        wantsBinary |=
            (name.equals("arch") || name.equals("gpu-architecture")) && option.contains("sm_");
      }
    }
  }

  /** In {@code -I/my files}, what comes before the space is more than the option's name. */
  private static boolean isWhole(String name) {
    return name.length() <= 1 || "DUI".indexOf(name.charAt(0)) < 0;
  }
}
