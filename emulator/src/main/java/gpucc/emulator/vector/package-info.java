/** Vector instructions: their operands, modifiers and cross-lane forms. */
@NullMarked
package gpucc.emulator.vector;

import org.jspecify.annotations.NullMarked;
