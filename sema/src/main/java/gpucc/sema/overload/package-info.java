/** Chooses among overloads, and converts and initialises values. */
@NullMarked
package gpucc.sema.overload;

import org.jspecify.annotations.NullMarked;
