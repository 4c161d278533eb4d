/** Executes the matrix instructions. */
@NullMarked
package gpucc.emulator.matrix;

import org.jspecify.annotations.NullMarked;
