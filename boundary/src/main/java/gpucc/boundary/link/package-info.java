/** Reads what the host compiler instantiated, checks that the two sides agree, and joins them. */
@NullMarked
package gpucc.boundary.link;

import org.jspecify.annotations.NullMarked;
