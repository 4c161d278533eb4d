/** Translates inline assembly into IR. PTX is read directly, and GCN by way of PTX. */
@NullMarked
package gpucc.irgen.ptx;

import org.jspecify.annotations.NullMarked;
