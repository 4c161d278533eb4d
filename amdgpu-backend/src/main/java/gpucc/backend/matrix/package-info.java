/** CUDA's matrix products on AMD's matrix units and dot products. docs/matrices.md has the idea. */
@NullMarked
package gpucc.backend.matrix;

import org.jspecify.annotations.NullMarked;
