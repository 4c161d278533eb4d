/** From source text to a syntax tree. */
@NullMarked
package gpucc.frontend;

import org.jspecify.annotations.NullMarked;
