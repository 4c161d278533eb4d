package gpucc.runtime;

import gpucc.emulator.memory.NativeMemory;

/** Where the rows and slices of a block of memory lie. Every copy and fill is one of a box. */
record Box(long address, long rowPitch, long slicePitch) {
  /** The size of a box: bytes in a row, rows in a slice, and slices. */
  record Extent(long width, long height, long depth) {
    static final Extent NONE = new Extent(0, 0, 0);

    static Extent at(long address) {
      return new Extent(
          NativeMemory.getLong(address),
          NativeMemory.getLong(address + 8),
          NativeMemory.getLong(address + 16));
    }

    boolean isEmpty() {
      return width == 0 || height == 0 || depth == 0;
    }
  }

  /** The box that a {@code hipPitchedPtr} describes. */
  static Box pitched(long pointer) {
    long pitch = NativeMemory.getLong(pointer + 8);
    return new Box(
        NativeMemory.getLong(pointer), pitch, pitch * NativeMemory.getLong(pointer + 24));
  }

  /** The part that starts at a position, which has the layout of an extent. */
  Box from(Extent position) {
    return new Box(
        rowAddress(position.height(), position.depth()) + position.width(), rowPitch, slicePitch);
  }

  /** The bytes from the first one that an extent covers to the last. */
  long span(Extent extent) {
    return rowAddress(extent.height() - 1, extent.depth() - 1) + extent.width() - address;
  }

  long rowAddress(long y, long z) {
    return address + y * rowPitch + z * slicePitch;
  }
}
