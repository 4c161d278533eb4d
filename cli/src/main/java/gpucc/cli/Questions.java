package gpucc.cli;

import gpucc.driver.device.CudaToolkit;
import gpucc.driver.host.Tools;
import gpucc.driver.job.Options;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Answers what build tools ask a compiler. The host compiler answers what concerns the host. */
record Questions(Options options, Tools tools) {
  private static final String FILE_NAME = "-print-file-name=";

  int answer(List<String> questions) {
    List<String> forHost = new ArrayList<>(List.of(options.hostCompiler));
    for (String question : questions) {
      String own = ownAnswer(question);
      if (own == null) forHost.add(inHostsWords(question));
      else Output.toStandardOutput((own + "\n").getBytes(StandardCharsets.UTF_8));
    }
    if (forHost.size() > 1) tools.run(forHost).report();
    return 0;
  }

  private @Nullable String ownAnswer(String question) {
    Path home = tools.session().home();
    if (question.startsWith(FILE_NAME)) {
      Path library = home.resolve("lib").resolve(question.substring(FILE_NAME.length()));
      return Files.isRegularFile(library) ? library.toString() : null;
    }
    return switch (question) {
      case "-print-opencl-vendors" -> OpenClVendors.directory(home).toString();
      case "-print-resource-dir" -> home.toString();
      case "-print-rocm-search-dirs" -> "ROCm installation search path: " + home;
      case "-print-runtime-dir" -> home.resolve("lib").toString();
      case "-print-targets" ->
          "  Registered Targets:\n    amdgcn - AMD GPUs\n    x86-64 - the host";
      case "--list-gpu-arch", "-arch-ls" -> architectures("compute_");
      case "--list-gpu-code", "-code-ls" -> architectures("sm_");
      default -> null;
    };
  }

  private static String inHostsWords(String question) {
    return question.equals("-print-target-triple") || question.equals("-print-effective-triple")
        ? "-dumpmachine"
        : question;
  }

  private static String architectures(String prefix) {
    return CudaToolkit.ARCHITECTURES.stream()
        .map(number -> prefix + number)
        .collect(Collectors.joining("\n"));
  }
}
