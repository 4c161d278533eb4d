/** The AMD GPU processors, their one instruction table, and physical instructions. */
@NullMarked
package gpucc.isa;

import org.jspecify.annotations.NullMarked;
