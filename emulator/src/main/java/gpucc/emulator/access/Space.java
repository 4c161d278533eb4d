package gpucc.emulator.access;

import gpucc.emulator.DeviceFault;
import gpucc.emulator.wave.AccessKind;
import gpucc.emulator.wave.Wave;
import gpucc.emulator.wave.WaveFault;

/** A kind of memory. This class does any transfer lane by lane; subclasses add fast paths. */
abstract class Space {
  /** Faults unless the lane may make the transfer at this address. */
  abstract void check(Wave wave, int lane, long address, Transfer transfer);

  /** Reads 1, 2 or 4 bytes, zero-extended. */
  abstract int get(Wave wave, int lane, long address, int bytes);

  abstract void put(Wave wave, int lane, long address, int bytes, int value);

  /** Writes 4 or 8 bytes unless another thread has changed them, which only global memory can. */
  boolean replace(Wave wave, int lane, long address, int bytes, long expected, long value) {
    put(wave, lane, address, 4, (int) value);
    if (bytes == 8) put(wave, lane, address + 4, 4, (int) (value >>> 32));
    return true;
  }

  /** Makes the transfer for the lanes of a mask, at the workspace's addresses. */
  void transfer(Wave wave, Transfer transfer, long lanes) {
    Transfer.Atomic atomic = transfer.atomic();
    if (atomic != null) {
      AtomicUpdates.apply(this, wave, transfer, atomic, lanes);
      return;
    }
    long[] addresses = wave.workspace.addresses;
    int piece = Math.min(transfer.bytes(), 4);

    for (long rest = lanes; rest != 0; rest &= rest - 1) {
      int lane = Long.numberOfTrailingZeros(rest);
      long address = addresses[lane];
      check(wave, lane, address, transfer);

      for (int word = 0; word < transfer.words(); word++) {
        int[] row = wave.vgprs[transfer.register() + word];
        if (transfer.kind() == AccessKind.READ) {
          row[lane] = transfer.afterLoad(row[lane], get(wave, lane, address + 4L * word, piece));
        } else {
          put(wave, lane, address + 4L * word, piece, transfer.toStore(row[lane]));
        }
      }
    }
  }

  static void requireAligned(int lane, long address, int alignment, Transfer transfer) {
    if ((address & (alignment - 1)) == 0) return;
    throw new WaveFault(
        DeviceFault.Kind.MISALIGNED_ADDRESS,
        lane,
        "misaligned "
            + transfer.kind().describe(transfer.bytes())
            + " at 0x"
            + Long.toHexString(address));
  }
}
