/** Lowers allocated machine IR to physical instructions: copies, frames and branches. */
@NullMarked
package gpucc.backend.emit;

import org.jspecify.annotations.NullMarked;
