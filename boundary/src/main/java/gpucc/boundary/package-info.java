/** The boundary between the host and device sides of a CUDA or HIP file. */
@NullMarked
package gpucc.boundary;

import org.jspecify.annotations.NullMarked;
