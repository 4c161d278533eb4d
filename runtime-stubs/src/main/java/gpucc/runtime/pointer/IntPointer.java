package gpucc.runtime.pointer;

import gpucc.emulator.memory.NativeMemory;

/** Points to an integer or an enum of 32 bits. */
public record IntPointer(long address) {
  /** Does nothing through a null pointer. */
  public void set(int value) {
    if (address != 0) NativeMemory.putInt(address, value);
  }
}
