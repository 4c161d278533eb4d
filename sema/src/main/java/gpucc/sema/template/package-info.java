/**
 * Resolves written types, and specializes templates by analysing their syntax again with their
 * parameters bound.
 */
@NullMarked
package gpucc.sema.template;

import org.jspecify.annotations.NullMarked;
