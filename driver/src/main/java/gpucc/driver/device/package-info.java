/** The device side, from text to a code object. It starts no process and writes no file. */
@NullMarked
package gpucc.driver.device;

import org.jspecify.annotations.NullMarked;
