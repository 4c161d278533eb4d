/** Peephole rules, and the worklist that applies them until none does. */
@NullMarked
package gpucc.ir.combine;

import org.jspecify.annotations.NullMarked;
