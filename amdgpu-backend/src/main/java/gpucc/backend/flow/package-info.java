/** Brings IR control flow into the shape that selection needs, and finds what diverges. */
@NullMarked
package gpucc.backend.flow;

import org.jspecify.annotations.NullMarked;
