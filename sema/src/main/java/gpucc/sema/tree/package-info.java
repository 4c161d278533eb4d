/** The typed tree: every conversion, temporary and constructor call in it is explicit. */
@NullMarked
package gpucc.sema.tree;

import org.jspecify.annotations.NullMarked;
