/** Instructions in the form that the emulator executes and checks. */
@NullMarked
package gpucc.emulator.decode;

import org.jspecify.annotations.NullMarked;
