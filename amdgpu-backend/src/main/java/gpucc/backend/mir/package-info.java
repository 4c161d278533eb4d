/** The machine IR: hardware instructions on temporaries, over a logical and a linear CFG. */
@NullMarked
package gpucc.backend.mir;

import org.jspecify.annotations.NullMarked;
