/** Scalar arithmetic and program control. */
@NullMarked
package gpucc.emulator.scalar;

import org.jspecify.annotations.NullMarked;
