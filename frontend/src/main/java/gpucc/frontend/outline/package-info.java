/**
 * A tolerant reading of host C++ that needs no types: declarations, scopes and names. It never
 * rejects code.
 */
@NullMarked
package gpucc.frontend.outline;

import org.jspecify.annotations.NullMarked;
