/** Random programs, whose results on the emulator must equal those of g++ on the host. */
@NullMarked
package gpucc.fuzz;

import org.jspecify.annotations.NullMarked;
