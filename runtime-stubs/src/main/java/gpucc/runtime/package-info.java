/**
 * The emulator as a HIP device. The native library starts a JVM inside the program and sends each
 * call to {@link gpucc.runtime.NativeEntry}. It has applied CUDA's rules by then, so these classes
 * do only what ROCm does on a GPU.
 */
@NullMarked
package gpucc.runtime;

import org.jspecify.annotations.NullMarked;
