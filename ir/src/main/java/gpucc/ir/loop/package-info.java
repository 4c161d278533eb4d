/** Passes that reshape loops. */
@NullMarked
package gpucc.ir.loop;

import org.jspecify.annotations.NullMarked;
