/** A whole device program after register allocation: functions, variables and kernel properties. */
@NullMarked
package gpucc.isa.program;

import org.jspecify.annotations.NullMarked;
