/**
 * Moves extended lambdas and local classes of host functions to namespace scope, where device code
 * can name them.
 */
@NullMarked
package gpucc.boundary.plan;

import org.jspecify.annotations.NullMarked;
