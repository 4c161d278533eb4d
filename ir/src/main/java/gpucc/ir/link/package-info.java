/** Links the device modules of separately compiled files. */
@NullMarked
package gpucc.ir.link;

import org.jspecify.annotations.NullMarked;
