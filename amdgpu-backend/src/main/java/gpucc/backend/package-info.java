/** The AMDGPU backend: optimised IR in, machine code and kernel properties out. */
@NullMarked
package gpucc.backend;

import org.jspecify.annotations.NullMarked;
