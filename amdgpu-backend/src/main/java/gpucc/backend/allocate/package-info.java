/** Spilling, coalescing and register assignment. */
@NullMarked
package gpucc.backend.allocate;

import org.jspecify.annotations.NullMarked;
