/** The last passes, on physical code: what the hardware does not keep track of by itself. */
@NullMarked
package gpucc.backend.finish;

import org.jspecify.annotations.NullMarked;
