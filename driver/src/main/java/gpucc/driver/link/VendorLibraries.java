package gpucc.driver.link;

import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** The libraries of NVIDIA's and AMD's toolkits, as {@code -l} names them. */
public final class VendorLibraries {
  /** gpucc's own library takes the place of these. */
  public static final Set<String> RUNTIMES =
      names("cudart cudart_static cudadevrt cuda culibos amdhip64 hip_hcc gpucc");

  /** And of these, unless the user has a library of that name. */
  public static final Set<String> MATH =
      names(
          "cublas cublas_static cublasLt cublasLt_static cufft cufft_static cufft_static_nocallback"
              + " curand curand_static cusparse cusparse_static hipblas hipblaslt hipfft hiprand hipsparse"
              + " rocblas nvidia-ml nvToolsExt");

  /** The libraries that compile at run time, with the file of gpucc's that each name means. */
  public static final Map<String, String> COMPILERS =
      Map.of(
          "nvrtc", "libnvrtc.so",
          "nvrtc_static", "libnvrtc.so",
          "nvrtc-builtins", "libnvrtc.so",
          "nvrtc-builtins_static", "libnvrtc.so",
          "hiprtc", "libhiprtc.so");

  /** The vendors' own would be given pointers and streams that they do not know. */
  public static final Set<String> LACKING =
      names(
          "cufftw cusolver cusolver_static cudnn nccl nvJitLink nvjpeg"
              + " nppc nppial nppicc nppidei nppif nppig nppim nppist nppisu nppitc npps cupti"
              + " hipsolver rocfft rocrand rocsolver rocsparse MIOpen rccl");

  /** A toolkit's directory has one of these. */
  private static final List<String> COMPANIONS =
      List.of("libcudart.so", "libcuda.so", "libamdhip64.so");

  /** NVIDIA's machine code, or a need for ROCm. Both are named near an end of the file. */
  private static final Pattern MARKS =
      Pattern.compile("\\.nv_fatbin|libamdhip64\\.so|libroc(blas|fft|rand|sparse)\\.so");

  private static final int END_BYTES = 1 << 20;

  private VendorLibraries() {}

  /** Whether {@code -l} with this name means a library that is neither gpucc's nor a vendor's. */
  static boolean isUsers(String name, List<String> directories) {
    if (!MATH.contains(name) && !LACKING.contains(name)) return !RUNTIMES.contains(name);
    for (String directory : directories) {
      for (String extension : List.of(".so", ".a")) {
        File file = new File(directory, "lib" + name + extension);
        if (file.isFile()) return !isVendors(file);
      }
    }
    return false;
  }

  private static boolean isVendors(File library) {
    if (COMPANIONS.stream().anyMatch(it -> new File(library.getParent(), it).exists())) return true;
    try (RandomAccessFile file = new RandomAccessFile(library, "r")) {
      int size = (int) Math.min(END_BYTES, file.length());
      byte[] ends = new byte[2 * size];
      file.readFully(ends, 0, size);
      file.seek(file.length() - size);
      file.readFully(ends, size, size);
      return MARKS.matcher(new String(ends, StandardCharsets.ISO_8859_1)).find();
    } catch (IOException e) {
      // The linker will say what is wrong with it.
      return false;
    }
  }

  private static Set<String> names(String list) {
    return Set.of(list.split(" ", -1));
  }
}
