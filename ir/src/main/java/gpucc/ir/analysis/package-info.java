/** Facts about a function that passes and the backend consult. Nothing here changes the code. */
@NullMarked
package gpucc.ir.analysis;

import org.jspecify.annotations.NullMarked;
