/** The device's memory: allocations at real addresses of this process, and access to them. */
@NullMarked
package gpucc.emulator.memory;

import org.jspecify.annotations.NullMarked;
