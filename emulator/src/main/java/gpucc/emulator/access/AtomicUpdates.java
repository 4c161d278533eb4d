package gpucc.emulator.access;

import gpucc.emulator.DeviceFault;
import gpucc.emulator.memory.Allocation;
import gpucc.emulator.wave.Wave;
import gpucc.emulator.wave.WaveFault;

/**
 * Makes an atomic instruction's updates in lane order. Neighbouring lanes that name one address, as
 * those of a counter do, share one compare-and-swap.
 */
final class AtomicUpdates {
  private AtomicUpdates() {}

  static void apply(Space space, Wave wave, Transfer transfer, Transfer.Atomic atomic, long lanes) {
    long[] addresses = wave.workspace.addresses;
    long rest = lanes;
    while (rest != 0) {
      int first = Long.numberOfTrailingZeros(rest);
      long later = rest & (rest - 1);
      while (later != 0 && addresses[Long.numberOfTrailingZeros(later)] == addresses[first]) {
        later &= later - 1;
      }
      update(space, wave, transfer, atomic, rest & ~later);
      rest = later;
    }
    if (atomic.result() != Transfer.NO_REGISTER) deliver(wave, transfer, atomic.result(), lanes);
  }

  /** Replaces each lane's address in the workspace by the value that the lane found. */
  private static void update(
      Space space, Wave wave, Transfer transfer, Transfer.Atomic atomic, long lanes) {
    long[] found = wave.workspace.addresses;
    int first = Long.numberOfTrailingZeros(lanes);
    long address = found[first];
    int bytes = transfer.bytes();
    space.check(wave, first, address, transfer);
    Space.requireAligned(first, address, bytes, transfer);
    if (atomic.needsDeviceMemory() && space instanceof GlobalSpace) {
      requireDeviceMemory(wave, first, address, transfer);
    }
    long old;
    long value;
    do {
      int low = space.get(wave, first, address, 4);
      old = bytes == 4 ? low : Wave.join(low, space.get(wave, first, address + 4, 4));
      value = old;
      for (long rest = lanes; rest != 0; rest &= rest - 1) {
        int lane = Long.numberOfTrailingZeros(rest);
        found[lane] = value;
        long data = transfer.operand(wave, transfer.register(), lane);
        long next =
            atomic.operation().apply(value, data, transfer.operand(wave, atomic.comparand(), lane));
        value = bytes == 4 ? (int) next : next;
      }
    } while (!space.replace(wave, first, address, bytes, old, value));
    wave.hadEffect |= value != old;
  }

  private static void requireDeviceMemory(Wave wave, int lane, long address, Transfer transfer) {
    Allocation place =
        GlobalSpace.find(wave, transfer.cacheSlot(), address, transfer.bytes(), transfer.kind());
    if (place == null || !place.kind().sharedWithHost()) return;
    throw new WaveFault(
        DeviceFault.Kind.ILLEGAL_INSTRUCTION,
        lane,
        "on this processor the atomic instruction does nothing to "
            + place.kind().description()
            + ", which is fine-grained");
  }

  private static void deliver(Wave wave, Transfer transfer, int result, long lanes) {
    for (long rest = lanes; rest != 0; rest &= rest - 1) {
      int lane = Long.numberOfTrailingZeros(rest);
      long old = wave.workspace.addresses[lane];
      wave.vgprs[result][lane] = (int) old;
      if (transfer.bytes() == 8) wave.vgprs[result + 1][lane] = (int) (old >>> 32);
    }
  }
}
