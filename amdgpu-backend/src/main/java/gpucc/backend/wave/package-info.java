/** IR rewrites that use what the lanes of a wave can do together. */
@NullMarked
package gpucc.backend.wave;

import org.jspecify.annotations.NullMarked;
