/** The host module: shadows, launch stubs and registration, as IR and as assembly. */
@NullMarked
package gpucc.irgen.host;

import org.jspecify.annotations.NullMarked;
