/** The state of running waves and work-groups: registers, LDS, scratch and barriers. */
@NullMarked
package gpucc.emulator.wave;

import org.jspecify.annotations.NullMarked;
