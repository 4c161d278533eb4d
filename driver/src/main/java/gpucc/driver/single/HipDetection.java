package gpucc.driver.single;

import gpucc.frontend.lex.Token;
import gpucc.frontend.preprocess.Preprocessed;
import gpucc.frontend.source.SourceFile;
import java.util.List;
import java.util.Set;

/** Tells whether a {@code .cu} or C++ file is HIP, which is how hipcc would read it. */
public final class HipDetection {
  private static final String HEADER = "hip/hip_runtime.h";
  private static final Set<String> TELLING_CALLS =
      Set.of("hipMalloc", "hipMemcpy", "hipLaunchKernelGGL", "hipDeviceSynchronize");

  private static final List<String> KERNEL_LANGUAGE =
      List.of("__global__", "__device__", "<<<", "hipLaunchKernelGGL");

  private HipDetection() {}

  /** Whether a C++ file names HIP's header and has device code or a launch. */
  public static boolean hasKernelLanguage(SourceFile source) {
    String text = source.text(0, source.bytes().length);
    if (!text.contains(HEADER)) return false;
    for (String sign : KERNEL_LANGUAGE) {
      if (text.contains(sign)) return true;
    }
    return false;
  }

  /** Whether the text includes HIP's header unconditionally, which saves a start as CUDA. */
  static boolean isEvident(SourceFile source) {
    String text = "\n" + source.text(0, source.bytes().length);
    int at = text.indexOf("\n#include <" + HEADER + ">");
    return at >= 0
        && text.lastIndexOf("#if", at) < 0
        && text.lastIndexOf("/*", at) <= text.lastIndexOf("*/", at);
  }

  /**
   * Whether a file that was preprocessed as CUDA includes HIP's header, or calls HIP and never
   * CUDA: some include the header only under {@code __HIPCC__}.
   */
  static boolean isHip(Preprocessed asCuda) {
    for (SourceFile file : asCuda.files()) {
      if (file.isBundled() && file.name().endsWith(HEADER)) return true;
    }
    boolean callsHip = false;
    for (Token token : asCuda.tokens()) {
      String text = token.text();
      if (text.startsWith("cuda") && !token.isBundled()) return false;
      callsHip |= text.startsWith("hip") && TELLING_CALLS.contains(text) && !token.isBundled();
    }
    return callsHip;
  }
}
