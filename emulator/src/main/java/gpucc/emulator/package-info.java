/**
 * An AMD GPU in software. {@link gpucc.emulator.Device} loads code objects and runs their machine
 * code, and stops at anything that would be wrong, or right only by luck, on hardware.
 */
@NullMarked
package gpucc.emulator;

import org.jspecify.annotations.NullMarked;
