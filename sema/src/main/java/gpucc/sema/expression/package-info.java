/** Turns the syntax of expressions into typed trees. */
@NullMarked
package gpucc.sema.expression;

import org.jspecify.annotations.NullMarked;
