/** Rewrites the host compiler's preprocessed view of a CUDA or HIP file into plain C++. */
@NullMarked
package gpucc.boundary.rewrite;

import org.jspecify.annotations.NullMarked;
