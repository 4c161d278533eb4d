/** The host's side of device printf, buffered and by hostcall, and of device malloc. */
@NullMarked
package gpucc.emulator.print;

import org.jspecify.annotations.NullMarked;
