/** Decides which device variables host code can reach, from a tolerant reading of that code. */
@NullMarked
package gpucc.sema.host;

import org.jspecify.annotations.NullMarked;
