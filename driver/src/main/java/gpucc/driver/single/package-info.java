/** CUDA and HIP files, whose two sides are compiled at once and then joined. */
@NullMarked
package gpucc.driver.single;

import org.jspecify.annotations.NullMarked;
