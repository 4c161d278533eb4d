/** Links programs, and the relocatable device code in their objects. */
@NullMarked
package gpucc.cli.link;

import org.jspecify.annotations.NullMarked;
