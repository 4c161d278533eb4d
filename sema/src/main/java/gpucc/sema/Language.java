package gpucc.sema;

/** The language of a source file. */
public enum Language {
  CUDA,
  HIP,
  OPENCL_1_2,
  OPENCL_2_0;

  public boolean isOpenCl() {
    return this == OPENCL_1_2 || this == OPENCL_2_0;
  }
}
