/**
 * Compiles runs of hot instructions to JVM bytecode: one loop over the lanes, in which values pass
 * from one instruction to the next in locals. What an instruction computes is not written here. The
 * bytecode calls the functions that the interpreter calls, as constants that the JIT inlines.
 */
@NullMarked
package gpucc.emulator.fusion;

import org.jspecify.annotations.NullMarked;
