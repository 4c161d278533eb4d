/** Semantic analysis of device code: the entry point and its result. */
@NullMarked
package gpucc.sema;

import org.jspecify.annotations.NullMarked;
