/** Pairs half-precision operations for the instructions that do two at once. */
@NullMarked
package gpucc.ir.pack;

import org.jspecify.annotations.NullMarked;
