/** The rules of instruction order that hardware leaves to the compiler: waits and hazards. */
@NullMarked
package gpucc.emulator.check;

import org.jspecify.annotations.NullMarked;
