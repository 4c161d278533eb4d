/** The entry point, and the driver that turns a command line into jobs. */
@NullMarked
package gpucc.cli;

import org.jspecify.annotations.NullMarked;
