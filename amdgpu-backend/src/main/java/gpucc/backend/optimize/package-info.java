/** Clean-ups on machine IR in SSA form. */
@NullMarked
package gpucc.backend.optimize;

import org.jspecify.annotations.NullMarked;
