/** Prepares a freshly built or installed home directory for quick starts. */
@NullMarked
package gpucc.cli.setup;

import org.jspecify.annotations.NullMarked;
