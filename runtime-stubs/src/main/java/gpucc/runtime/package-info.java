/**
 * The HIP runtime on the emulator. The native library starts a JVM inside the program and sends
 * each call to {@link gpucc.runtime.NativeEntry}. All work is done before its call returns.
 */
@NullMarked
package gpucc.runtime;

import org.jspecify.annotations.NullMarked;
