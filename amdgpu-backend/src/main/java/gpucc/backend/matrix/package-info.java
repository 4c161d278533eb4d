/** CUDA's matrix products on matrix units and dot products; see docs/internals/matrices.md. */
@NullMarked
package gpucc.backend.matrix;

import org.jspecify.annotations.NullMarked;
