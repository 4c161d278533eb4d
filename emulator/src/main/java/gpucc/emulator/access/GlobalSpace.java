package gpucc.emulator.access;

import gpucc.emulator.DeviceFault;
import gpucc.emulator.memory.AccessListener.Use;
import gpucc.emulator.memory.Allocation;
import gpucc.emulator.memory.DeviceMemory;
import gpucc.emulator.memory.NativeMemory;
import gpucc.emulator.wave.AccessKind;
import gpucc.emulator.wave.Wave;
import gpucc.emulator.wave.WaveFault;
import org.jspecify.annotations.Nullable;

/** Global and constant memory: the device's allocations. */
final class GlobalSpace extends Space {
  static final GlobalSpace INSTANCE = new GlobalSpace();

  private GlobalSpace() {}

  /**
   * The allocation in which a range ends, if this kind of access is allowed in all of it. Mappings
   * of virtual memory lie side by side, so it may pass through several.
   */
  static @Nullable Allocation find(Wave wave, int slot, long start, long bytes, AccessKind kind) {
    while (true) {
      Allocation found = wave.workspace.recentAllocations[slot];
      if (!found.contains(start, bytes)) {
        found = wave.workspace.memory.findFor(wave.workspace.device, start);
        if (found == null) return null;
        wave.workspace.recentAllocations[slot] = found;
      }
      wave.hadEffect |= found.kind().sharedWithHost();
      if (kind != AccessKind.READ && !found.kind().writable()) return null;
      if (found.contains(start, bytes)) return found;
      bytes -= found.end() - start;
      start = found.end();
    }
  }

  /** A merged load may take the rest of its last aligned word, which is always in the same page. */
  static int needed(long address, Transfer transfer) {
    boolean merged = transfer.kind() == AccessKind.READ && transfer.bytes() > 4;
    return merged && (address & 3) == 0 ? transfer.bytes() - 3 : transfer.bytes();
  }

  static WaveFault stray(Wave wave, int lane, long address, int bytes, AccessKind kind) {
    return new WaveFault(
        DeviceFault.Kind.ILLEGAL_ADDRESS,
        lane,
        kind.describe(bytes)
            + " at 0x"
            + Long.toHexString(address)
            + ", "
            + wave.workspace.memory.explain(wave.workspace.device, address, bytes));
  }

  @Override
  void check(Wave wave, int lane, long address, Transfer transfer) {
    if (find(wave, transfer.cacheSlot(), address, needed(address, transfer), transfer.kind())
        == null) {
      throw stray(wave, lane, address, transfer.bytes(), transfer.kind());
    }
    if (!wave.group.shape.checkRaces()) return;
    if (transfer.kind() != AccessKind.WRITE) {
      requireInitialised(lane, address, transfer.bytes(), transfer.kind());
    }
    if (transfer.kind() != AccessKind.ATOMIC) {
      Use read = transfer.polls() ? Use.POLL : Use.READ;
      tell(wave, transfer.kind() == AccessKind.WRITE ? Use.WRITE : read, address, transfer.bytes());
    }
  }

  static void tell(Wave wave, Use use, long address, int bytes) {
    Allocation allocation = wave.workspace.memory.find(address);
    if (allocation != null && allocation.kind().writable()) {
      wave.workspace.listener.accessed(use, allocation, address, bytes);
    }
  }

  static void requireInitialised(int lane, long address, int bytes, AccessKind kind) {
    for (long word = address & -4; word < address + bytes; word += 4) {
      if (NativeMemory.getInt(word) != DeviceMemory.UNINITIALISED) return;
    }
    throw new WaveFault(
        DeviceFault.Kind.RACE,
        lane,
        kind.describe(bytes) + " of uninitialised device memory at 0x" + Long.toHexString(address));
  }

  @Override
  int get(Wave wave, int lane, long address, int bytes) {
    return NativeMemory.get(address, bytes);
  }

  @Override
  void put(Wave wave, int lane, long address, int bytes, int value) {
    NativeMemory.put(address, bytes, value);
  }

  @Override
  boolean replace(Wave wave, int lane, long address, int bytes, long expected, long value) {
    if (wave.group.shape.checkRaces()) {
      tell(wave, value == expected ? Use.POLL : Use.UPDATE, address, bytes);
    }
    return NativeMemory.compareAndSet(address, bytes, expected, value);
  }

  @Override
  void transfer(Wave wave, Transfer transfer, long lanes) {
    if (lanes == 0) return;
    if (wave.group.meter != null) {
      boolean mayHit = transfer.kind() == AccessKind.READ && !transfer.polls();
      wave.group.meter.global(wave.workspace.addresses, lanes, transfer.bytes(), mayHit);
    }
    if (transfer.atomic() != null) {
      super.transfer(wave, transfer, lanes);
      return;
    }
    if (lanes != wave.allLanes || !transferConsecutive(wave, transfer)) {
      transferScattered(wave, transfer, lanes);
    }
  }

  /** The usual access, in which each lane's words follow those of the lane before, is one copy. */
  private static boolean transferConsecutive(Wave wave, Transfer transfer) {
    long[] addresses = wave.workspace.addresses;
    int stride = transfer.bytes();
    if (stride < 4
        || wave.group.shape.checkRaces()
        || !advanceBy(addresses, stride)
        || find(
                wave,
                transfer.cacheSlot(),
                addresses[0],
                (long) stride * wave.size,
                transfer.kind())
            == null) {
      return false;
    }
    int words = transfer.words();
    int[] packed = words == 1 ? wave.vgprs[transfer.register()] : wave.workspace.words;
    boolean load = transfer.kind() == AccessKind.READ;
    if (load) NativeMemory.read(addresses[0], packed, words * wave.size);
    for (int word = 0; words > 1 && word < words; word++) {
      int[] row = wave.vgprs[transfer.register() + word];
      if (load) {
        for (int i = 0; i < row.length; i++) row[i] = packed[i * words + word];
      } else {
        for (int i = 0; i < row.length; i++) packed[i * words + word] = row[i];
      }
    }
    if (!load) NativeMemory.write(addresses[0], packed, words * wave.size);
    return true;
  }

  private static boolean advanceBy(long[] addresses, int stride) {
    long expected = addresses[0];
    for (long address : addresses) {
      if (address != expected) return false;
      expected += stride;
    }
    return true;
  }

  /** When all lanes stay in one allocation, one check does for the wave. */
  private void transferScattered(Wave wave, Transfer transfer, long lanes) {
    long[] addresses = wave.workspace.addresses;
    long first = addresses[Long.numberOfTrailingZeros(lanes)];
    for (long idle = ~lanes & wave.allLanes; idle != 0; idle &= idle - 1) {
      addresses[Long.numberOfTrailingZeros(idle)] = first;
    }
    long lowest = first;
    long highest = first;
    long differences = 0;
    for (long address : addresses) {
      lowest = Math.min(lowest, address);
      highest = Math.max(highest, address);
      differences |= address - first;
    }
    long span = highest - lowest + transfer.bytes();
    boolean together =
        lowest >= 0
            && span > 0
            && find(wave, transfer.cacheSlot(), lowest, span, transfer.kind()) != null;
    if (!together || wave.group.shape.checkRaces()) {
      for (long rest = lanes; rest != 0; rest &= rest - 1) {
        int lane = Long.numberOfTrailingZeros(rest);
        check(wave, lane, addresses[lane], transfer);
      }
    }
    if (!transfer.movesWords()) {
      transferParts(wave, transfer, lanes);
    } else if (transfer.kind() == AccessKind.WRITE) {
      storeWords(wave, transfer, lanes);
    } else if (together && (differences & 3) == 0 && span <= 4L * wave.workspace.words.length) {
      loadNearbyWords(wave, transfer, lanes, lowest, (int) span / 4);
    } else {
      loadWords(wave, transfer, lanes);
    }
  }

  /** One bulk copy costs less than a read for each lane, above all before the JIT has run. */
  private static void loadNearbyWords(
      Wave wave, Transfer transfer, long lanes, long start, int count) {
    int[] words = wave.workspace.words;
    long[] addresses = wave.workspace.addresses;
    NativeMemory.read(start, words, count);
    for (int word = 0; word < transfer.words(); word++) {
      int[] row = wave.vgprs[transfer.register() + word];
      for (int i = 0; i < row.length; i++) {
        if (((lanes >>> i) & 1) != 0) row[i] = words[((int) (addresses[i] - start) >> 2) + word];
      }
    }
  }

  // Pairs of words go as one access, so that no thread sees half of another's 64-bit store.

  private static void loadWords(Wave wave, Transfer transfer, long lanes) {
    long[] addresses = wave.workspace.addresses;
    for (int word = 0; word < transfer.words(); word += 2) {
      int[] low = wave.vgprs[transfer.register() + word];
      int[] high = word + 1 < transfer.words() ? wave.vgprs[transfer.register() + word + 1] : null;
      for (long rest = lanes; rest != 0; rest &= rest - 1) {
        int i = Long.numberOfTrailingZeros(rest);
        if (high == null) {
          low[i] = NativeMemory.getInt(addresses[i] + 4L * word);
        } else {
          long pair = NativeMemory.getLong(addresses[i] + 4L * word);
          low[i] = (int) pair;
          high[i] = (int) (pair >>> 32);
        }
      }
    }
  }

  private static void storeWords(Wave wave, Transfer transfer, long lanes) {
    long[] addresses = wave.workspace.addresses;
    int[][] vgprs = wave.vgprs;
    int register = transfer.register();

    for (long rest = lanes; rest != 0; rest &= rest - 1) {
      int i = Long.numberOfTrailingZeros(rest);
      int word = 0;
      for (; word + 1 < transfer.words(); word += 2) {
        long pair = Wave.join(vgprs[register + word][i], vgprs[register + word + 1][i]);
        NativeMemory.putLong(addresses[i] + 4L * word, pair);
      }
      if (word < transfer.words()) {
        NativeMemory.putInt(addresses[i] + 4L * word, vgprs[register + word][i]);
      }
    }
  }

  private static void transferParts(Wave wave, Transfer transfer, long lanes) {
    long[] addresses = wave.workspace.addresses;
    int[] row = wave.vgprs[transfer.register()];
    int bytes = transfer.bytes();
    for (long rest = lanes; rest != 0; rest &= rest - 1) {
      int i = Long.numberOfTrailingZeros(rest);
      if (transfer.kind() == AccessKind.READ) {
        row[i] = transfer.afterLoad(row[i], NativeMemory.get(addresses[i], bytes));
      } else {
        NativeMemory.put(addresses[i], bytes, transfer.toStore(row[i]));
      }
    }
  }
}
