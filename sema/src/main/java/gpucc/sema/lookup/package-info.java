/** Finds what a name means, and whether it may be used. */
@NullMarked
package gpucc.sema.lookup;

import org.jspecify.annotations.NullMarked;
