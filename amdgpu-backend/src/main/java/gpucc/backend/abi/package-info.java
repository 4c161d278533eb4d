/** What kernels and functions receive from the hardware, the runtime and their callers. */
@NullMarked
package gpucc.backend.abi;

import org.jspecify.annotations.NullMarked;
