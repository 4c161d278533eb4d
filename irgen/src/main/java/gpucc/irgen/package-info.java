/** Turns the typed tree of device code into an IR module, shaped like clang's for amdgcn. */
@NullMarked
package gpucc.irgen;

import org.jspecify.annotations.NullMarked;
