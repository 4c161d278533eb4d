package gpucc.frontend.lex;

/** Which words are keywords. */
public enum Dialect {
  /** C++17 with GNU extensions, for CUDA and HIP. */
  CXX,
  /** OpenCL C. Bundled headers are read as C++ even then. */
  OPENCL
}
