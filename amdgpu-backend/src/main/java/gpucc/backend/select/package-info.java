/** Instruction selection: IR to machine IR, with uniform values in scalar registers. */
@NullMarked
package gpucc.backend.select;

import org.jspecify.annotations.NullMarked;
