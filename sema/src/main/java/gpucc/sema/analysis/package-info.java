/** Ties the layers of the analyser together, and drives it from kernels and from host code. */
@NullMarked
package gpucc.sema.analysis;

import org.jspecify.annotations.NullMarked;
