/**
 * Constant evaluation of the typed tree. Objects are bytes in the layout of the ABI, so a result is
 * what the same code computes at run time, and is ready to be a variable's initialiser.
 */
@NullMarked
package gpucc.sema.constant;

import org.jspecify.annotations.NullMarked;
