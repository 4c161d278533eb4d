/** The jobs that take one source file through the compiler's stages. */
@NullMarked
package gpucc.cli.compile;

import org.jspecify.annotations.NullMarked;
