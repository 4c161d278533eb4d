/** Passes over loads, stores and their addresses. */
@NullMarked
package gpucc.ir.memory;

import org.jspecify.annotations.NullMarked;
