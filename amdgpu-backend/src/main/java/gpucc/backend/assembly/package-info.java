/** Takes statements of inline GCN assembly apart, into values and control flow. */
@NullMarked
package gpucc.backend.assembly;

import org.jspecify.annotations.NullMarked;
