/**
 * Finds in a file's syntax tree what crosses between its sides: kernels, and the lambdas that they
 * may receive, which it writes as classes that both sides can name.
 */
@NullMarked
package gpucc.boundary.plan;

import org.jspecify.annotations.NullMarked;
