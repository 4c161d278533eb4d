/** What vector instructions compute in one lane, and the loops that apply that to a wave. */
@NullMarked
package gpucc.emulator.lanes;

import org.jspecify.annotations.NullMarked;
