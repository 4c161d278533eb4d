/** Work that runs after its call has returned, and the check for races between such work. */
@NullMarked
package gpucc.runtime.queue;

import org.jspecify.annotations.NullMarked;
