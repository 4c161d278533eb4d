/** Source files and places in them. */
@NullMarked
package gpucc.frontend.source;

import org.jspecify.annotations.NullMarked;
