package gpucc.driver.device;

import gpucc.driver.job.Options;
import gpucc.frontend.preprocess.HostQuestions;
import gpucc.frontend.preprocess.PreprocessorOptions.Define;
import gpucc.frontend.preprocess.PreprocessorOptions.MacroOption;
import gpucc.isa.Target;
import gpucc.sema.Language;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The macros by which a program tells its language, its side and its target. */
public final class Macros {

  /** What ROCm 6's compiler says of itself. */
  public static final List<MacroOption> CLANG =
      Stream.of(
              "__clang__",
              "__clang_major__=18",
              "__clang_minor__=0",
              "__clang_patchlevel__=0",
              "__GPUCC_POSES_AS_CLANG__")
          .<MacroOption>map(Define::new)
          .toList();

  private Macros() {}

  public static List<MacroOption> host(Language language, Target target, Options options) {
    List<String> definitions = bothSides(language, target, options);
    definitions.add("__GPUCC_HOST__");
    return withUsers(definitions, options);
  }

  static List<MacroOption> device(
      Language language, Target target, Options options, @Nullable HostLibrary library) {
    List<String> definitions = bothSides(language, target, options);
    if (library != null) {
      definitions.add("__GPUCC_HOST_LIBRARY__");
      definitions.addAll(library.macros());
    }
    String processor = target.processor().toString().replace('-', '_');
    definitions.addAll(
        List.of("__GPUCC_DEVICE__", "__" + processor + "__", "__" + target.generation() + "__"));
    if (language != Language.CUDA) {
      definitions.addAll(List.of("__AMDGCN__", "__AMDGPU__", "__AMD__"));
    }
    if (options.device.fastMath) {
      definitions.add(language.isOpenCl() ? "__FAST_RELAXED_MATH__" : "__GPUCC_FAST_MATH__");
    }
    if (options.standalone != null && !language.isOpenCl()) {
      definitions.add("__GPUCC_RUN_TIME__");
      definitions.add(language == Language.CUDA ? "__CUDACC_RTC__" : "__HIPCC_RTC__");
    }
    if (options.device.preciseDivision) definitions.add("__GPUCC_PRECISE_DIVISION__");
    if (options.hostCompiler.contains("clang")) definitions.add("__GPUCC_HOST_IS_CLANG__");
    if (options.hostFlags.contains("-fopenmp")) definitions.add("_OPENMP=201511");
    if (!language.isOpenCl() && options.standard != null) {
      // Both sides must take the same branches, or they could define a type differently.
      switch (options.standard.substring(options.standard.lastIndexOf('+') + 1)) {
        case "11", "0x" -> definitions.add("__cplusplus=201103L");
        case "14", "1y" -> definitions.add("__cplusplus=201402L");
        case "23", "2b", "26", "2c" -> definitions.add("__cplusplus=" + HostQuestions.AFTER_CXX20);
        default -> {}
      }
      if (options.standard.startsWith("c++")) definitions.add("__STRICT_ANSI__");
    }

    switch (language) {
      case CUDA -> definitions.add("__CUDA_ARCH__=" + CudaToolkit.architecture(options));
      case HIP -> definitions.add("__HIP_DEVICE_COMPILE__");
      case OPENCL_1_2, OPENCL_2_0 -> {
        definitions.add("__OPENCL_C_VERSION__=" + options.openClVersion);
        if (options.standalone != null) definitions.add("__GPUCC_OPENCL_PLATFORM__");
      }
    }
    return withUsers(definitions, options);
  }

  private static List<String> bothSides(Language language, Target target, Options options) {
    List<String> definitions =
        new ArrayList<>(
            List.of(
                "__GPUCC__",
                "__AMDGCN_WAVEFRONT_SIZE=" + target.waveSize(),
                "__AMDGCN_WAVEFRONT_SIZE__=" + target.waveSize()));
    if (language == Language.CUDA) {
      definitions.addAll(
          List.of(
              "__CUDACC__",
              "__NVCC__",
              "__CUDACC_EXTENDED_LAMBDA__",
              "__CUDACC_RELAXED_CONSTEXPR__",
              "__CUDA_ARCH_LIST__=" + CudaToolkit.architecture(options)));
      definitions.addAll(CudaToolkit.VERSION_MACROS);
      if (options.device.relocatable) definitions.add("__CUDACC_RDC__");
    } else if (language == Language.HIP) {
      definitions.addAll(List.of("__HIPCC__", "__HIP__", "__HIP_PLATFORM_AMD__"));
    }
    if (!language.isOpenCl()) definitions.addAll(defaultStream(options, language == Language.HIP));
    return definitions;
  }

  public static boolean areForHip(List<MacroOption> macros) {
    return macros.contains(new Define("__HIPCC__"));
  }

  /** For a C or C++ file, which may call either API. */
  public static List<MacroOption> plainHost(Options options) {
    return withUsers(defaultStream(options, true), options);
  }

  private static List<String> defaultStream(Options options, boolean mayBeHip) {
    if (!options.perThreadDefaultStream) return List.of();
    String cuda = "CUDA_API_PER_THREAD_DEFAULT_STREAM";
    return mayBeHip
        ? List.of(
            cuda, "HIP_API_PER_THREAD_DEFAULT_STREAM", "__HIP_API_PER_THREAD_DEFAULT_STREAM__")
        : List.of(cuda);
  }

  private static List<MacroOption> withUsers(List<String> definitions, Options options) {
    List<MacroOption> macros = new ArrayList<>();
    for (String definition : definitions) macros.add(new Define(definition));
    macros.addAll(options.macros);
    return macros;
  }
}
