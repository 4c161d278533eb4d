/** One launch: its arguments, the scheduling of groups and waves, and its statistics. */
@NullMarked
package gpucc.emulator.run;

import org.jspecify.annotations.NullMarked;
