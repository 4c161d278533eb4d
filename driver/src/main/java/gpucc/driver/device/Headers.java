package gpucc.driver.device;

import gpucc.driver.job.Options;
import gpucc.frontend.preprocess.Libraries;
import gpucc.frontend.preprocess.PreprocessorOptions.Define;
import gpucc.frontend.preprocess.PreprocessorOptions.MacroOption;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Where the headers are. */
public final class Headers {
  private static final String NO_CCCL =
      "this gpucc was built without CCCL; install version 3.1 of conda-forge's package cccl, and name its include/cccl directory with -I";
  private static final Map<String, String> CCCL_ADVICE =
      Map.of("thrust/", NO_CCCL, "cub/", NO_CCCL, "cuda/", NO_CCCL, "nv/", NO_CCCL);
  private static final Map<String, String> ROCM_ADVICE =
      Map.of(
          "thrust/", "in HIP it comes from rocThrust; install that, or name its directory with -I",
          "hipcub/",
              "gpucc has only the commonest part of hipCUB; install AMD's, or name its directory with -I",
          "rocprim/", "install rocPRIM, or name its directory with -I");

  private Headers() {}

  /** The CUDA and HIP headers, which both sides read. */
  public static String shared(Path home) {
    return home.resolve("include").toString();
  }

  /** The device side's standard headers and device library. */
  private static String deviceOnly(Path home) {
    return home.resolve("device-include").toString();
  }

  /** Where the device side finds the headers that are not the program's. */
  static List<String> bundled(Path home, @Nullable HostLibrary library) {
    List<String> directories = new ArrayList<>(List.of(deviceOnly(home), shared(home)));
    directories.addAll(
        library != null ? library.directories() : List.of(deviceOnly(home) + "/std"));
    return directories;
  }

  static String cccl(Path home) {
    return shared(home) + "/cccl";
  }

  /**
   * NVIDIA's CCCL serves CUDA, and ROCm's libraries serve HIP. Both have a {@code thrust} folder. A
   * C++ file gets ROCm's only if the command line names its directory.
   */
  public static Libraries libraries(Path home, Options options, List<MacroOption> macros) {
    List<String> directories =
        Stream.concat(options.includeDirectories.stream(), options.systemDirectories.stream())
            .filter(it -> isRocm(it) && !Libraries.isSystemDirectory(it))
            .collect(Collectors.toCollection(ArrayList::new));
    List<String> substitutes = List.of(home.resolve("substitutes").toString());
    if (Macros.areForHip(macros)) {
      String rocm =
          Objects.requireNonNullElse(System.getenv("ROCM_PATH"), "/opt/rocm") + "/include";
      if (isRocm(rocm) && !Libraries.isSystemDirectory(rocm)) directories.add(rocm);
      return new Libraries(directories, substitutes, ROCM_ADVICE);
    }
    directories.add(macros.contains(new Define("__CUDACC__")) ? 0 : directories.size(), cccl(home));
    return new Libraries(
        directories, substitutes, new File(cccl(home)).exists() ? Map.of() : CCCL_ADVICE);
  }

  public static String prelude(Path home) {
    return shared(home) + "/gpucc/prelude.h";
  }

  static String runTimePrelude(Path home) {
    return shared(home) + "/gpucc/run_time_prelude.h";
  }

  static String openClPrelude(Path home) {
    return deviceOnly(home) + "/gpucc/opencl.h";
  }

  /** Makefiles name the CUDA toolkit's or ROCm's directory, whose headers would hide gpucc's. */
  public static List<String> userDirectories(List<String> directories) {
    List<String> kept = new ArrayList<>();
    for (String directory : directories) {
      if (!isRocm(directory) && !new File(directory, "crt/host_config.h").exists()) {
        kept.add(directory);
      }
    }
    return kept;
  }

  private static boolean isRocm(String directory) {
    return new File(directory, "hip/amd_detail").exists();
  }
}
