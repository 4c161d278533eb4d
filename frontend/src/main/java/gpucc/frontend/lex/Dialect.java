package gpucc.frontend.lex;

/** Which words are keywords. */
public enum Dialect {
  /** C++17 with GNU extensions, for CUDA and HIP. */
  CXX,
  /** The same with the words and the {@code <=>} of C++20. */
  CXX20,
  /** OpenCL C. Bundled headers are read as C++ even then. */
  OPENCL
}
