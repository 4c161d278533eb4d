/**
 * The host module (shadows, launch stubs and registration), and how it joins the host compiler's
 * assembly.
 */
@NullMarked
package gpucc.irgen.host;

import org.jspecify.annotations.NullMarked;
