/** An estimate of the cycles that a launch takes. It changes nothing that a kernel computes. */
@NullMarked
package gpucc.emulator.timing;

import org.jspecify.annotations.NullMarked;
