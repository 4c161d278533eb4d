/** Reads instructions in the syntax of LLVM's assembler. */
@NullMarked
package gpucc.isa.assembly;

import org.jspecify.annotations.NullMarked;
