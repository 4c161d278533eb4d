/** The host's compiler, assembler and linker, with their temporary files. */
@NullMarked
package gpucc.driver.host;

import org.jspecify.annotations.NullMarked;
