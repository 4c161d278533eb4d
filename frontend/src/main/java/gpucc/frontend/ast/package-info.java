/** The syntax tree of C++17, CUDA, HIP and OpenCL C, as sealed records. */
@NullMarked
package gpucc.frontend.ast;

import org.jspecify.annotations.NullMarked;
