/** Turns declarations into entities, each when its name is first needed. */
@NullMarked
package gpucc.sema.declare;

import org.jspecify.annotations.NullMarked;
