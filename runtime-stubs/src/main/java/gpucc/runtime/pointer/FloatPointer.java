package gpucc.runtime.pointer;

import gpucc.emulator.memory.NativeMemory;

/** Points to a float. */
public record FloatPointer(long address) {
  public void set(float value) {
    NativeMemory.putInt(address, Float.floatToRawIntBits(value));
  }
}
