/** The compiler inside a program: what libgpucc.so calls for NVRTC, hipRTC and PTX. */
@NullMarked
package gpucc.cli.embedded;

import org.jspecify.annotations.NullMarked;
