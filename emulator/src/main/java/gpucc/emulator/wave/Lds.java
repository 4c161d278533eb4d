package gpucc.emulator.wave;

import gpucc.emulator.DeviceFault;
import org.jspecify.annotations.Nullable;

/** A work-group's local data share, kept as words because most accesses are aligned words. */
public final class Lds {
  /** The high half of the flat addresses that mean LDS. */
  public static final int APERTURE = 0x10000;

  public final int size;
  public final int[] words;
  public final @Nullable RaceDetector races;

  Lds(int size, boolean checkRaces) {
    this.size = size;
    this.words = new int[(size + 3) / 4];
    this.races = checkRaces ? new RaceDetector(size) : null;
  }

  void reset() {
    Garbage.fill(words, words.length, 1);
    if (races != null) races.reset();
  }

  /** Checks one lane's access of {@code bytes} bytes, before the reads or writes that make it. */
  public void check(Wave wave, int lane, int address, int bytes, AccessKind kind) {
    if (address < 0 || address > size - bytes) {
      throw new WaveFault(
          DeviceFault.Kind.ILLEGAL_ADDRESS,
          lane,
          kind.describe(bytes)
              + " at offset "
              + address
              + " of shared memory, of which the block has "
              + size
              + " bytes");
    }
    if (races != null) races.access(wave.index, lane, address, bytes, kind);
  }

  /** Reads 1, 2 or 4 bytes, zero-extended. */
  public int get(int address, int bytes) {
    if (bytes == 4 && (address & 3) == 0) return words[address >> 2];
    int value = 0;
    for (int i = 0; i < bytes; i++) {
      value |= WordBytes.get(words[(address + i) >> 2], address + i) << (8 * i);
    }
    return value;
  }

  public void put(int address, int bytes, int value) {
    if (bytes == 4 && (address & 3) == 0) {
      words[address >> 2] = value;
      return;
    }
    for (int i = 0; i < bytes; i++) {
      int word = (address + i) >> 2;
      words[word] = WordBytes.replace(words[word], address + i, WordBytes.get(value, i));
    }
  }
}
