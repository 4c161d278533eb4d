/** The flags of nvcc, hipcc and clang, and the request that they add up to. */
@NullMarked
package gpucc.cli.options;

import org.jspecify.annotations.NullMarked;
