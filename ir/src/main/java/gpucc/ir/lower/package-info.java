/** Passes that remove what the backend does not select. They run at every optimisation level. */
@NullMarked
package gpucc.ir.lower;

import org.jspecify.annotations.NullMarked;
