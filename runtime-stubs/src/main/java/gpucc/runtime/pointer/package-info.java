/** The pointers that C functions take, as the generated bindings hand them over. */
@NullMarked
package gpucc.runtime.pointer;

import org.jspecify.annotations.NullMarked;
