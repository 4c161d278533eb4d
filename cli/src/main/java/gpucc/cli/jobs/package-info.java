/** What every job needs: child processes, temporary files, output, timing and errors. */
@NullMarked
package gpucc.cli.jobs;

import org.jspecify.annotations.NullMarked;
