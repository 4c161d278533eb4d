/** The functions that the compiler itself provides, under clang's names. */
@NullMarked
package gpucc.sema.builtin;

import org.jspecify.annotations.NullMarked;
