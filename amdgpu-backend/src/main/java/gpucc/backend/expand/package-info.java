/** Rewrites of the IR into operations that the target has, and the layout of LDS. */
@NullMarked
package gpucc.backend.expand;

import org.jspecify.annotations.NullMarked;
