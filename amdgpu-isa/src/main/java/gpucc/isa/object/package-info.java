/** The files that carry device code: assembly, code objects and offload bundles. */
@NullMarked
package gpucc.isa.object;

import org.jspecify.annotations.NullMarked;
