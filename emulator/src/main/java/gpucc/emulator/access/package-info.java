/** Memory instructions: scalar, global, flat, scratch, buffer and LDS. */
@NullMarked
package gpucc.emulator.access;

import org.jspecify.annotations.NullMarked;
