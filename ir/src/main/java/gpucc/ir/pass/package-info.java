/** The pipeline as a list of named passes, and the one loop that times, checks and prints them. */
@NullMarked
package gpucc.ir.pass;

import org.jspecify.annotations.NullMarked;
