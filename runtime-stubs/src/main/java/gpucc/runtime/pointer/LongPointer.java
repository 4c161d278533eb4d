package gpucc.runtime.pointer;

import gpucc.emulator.memory.NativeMemory;

/** Points to a size, an address or a handle, or to an array of them. */
public record LongPointer(long address) {
  public long get(int index) {
    return NativeMemory.getLong(address + (long) Long.BYTES * index);
  }

  /** Does nothing through a null pointer. */
  public void set(long value) {
    if (address != 0) NativeMemory.putLong(address, value);
  }
}
