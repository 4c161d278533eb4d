/** Measures gpucc beside clang, hipcc and nvcc in one run. */
@NullMarked
package gpucc.benchmark;

import org.jspecify.annotations.NullMarked;
