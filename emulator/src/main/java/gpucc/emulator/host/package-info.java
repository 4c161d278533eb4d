/** The host's side of device printf, buffered and by hostcall, and of device malloc. */
@NullMarked
package gpucc.emulator.host;

import org.jspecify.annotations.NullMarked;
