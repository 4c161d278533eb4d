/** Analyses function bodies. */
@NullMarked
package gpucc.sema.statement;

import org.jspecify.annotations.NullMarked;
