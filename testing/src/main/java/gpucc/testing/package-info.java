/** Helpers that the tests of every module share: outside tools, processes and project paths. */
@NullMarked
package gpucc.testing;

import org.jspecify.annotations.NullMarked;
