package gpucc.driver.link;

import java.util.Set;

/** The libraries of NVIDIA's and AMD's toolkits, as {@code -l} names them. */
public final class VendorLibraries {
  /** gpucc's own library takes the place of these. */
  public static final Set<String> RUNTIMES =
      names("cudart cudart_static cudadevrt cuda culibos amdhip64 hip_hcc gpucc");

  /** The vendors' own would be given pointers and streams that they do not know. */
  public static final Set<String> LACKING =
      names(
          "cublas cublas_static cublasLt cublasLt_static cufft cufft_static cufftw curand curand_static"
              + " cusolver cusolver_static cusparse cusparse_static cudnn nccl nvrtc nvrtc_static nvJitLink nvjpeg"
              + " nppc nppial nppicc nppidei nppif nppig nppim nppist nppisu nppitc npps cupti nvToolsExt"
              + " hipblas hipblaslt hipfft hiprand hipsolver hipsparse hiprtc"
              + " rocblas rocfft rocrand rocsolver rocsparse MIOpen rccl");

  private VendorLibraries() {}

  private static Set<String> names(String list) {
    return Set.of(list.split(" ", -1));
  }
}
