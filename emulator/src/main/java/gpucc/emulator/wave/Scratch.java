package gpucc.emulator.wave;

import gpucc.emulator.DeviceFault;
import java.util.Arrays;

/**
 * A wave's private memory. As on hardware, the lanes' words are interleaved. It grows as it is
 * touched, so that a generous stack limit costs nothing.
 */
public final class Scratch {
  /** The high half of the flat addresses that mean scratch. */
  public static final int APERTURE = 0x20000;

  /** The address that kernels are told the dispatch's scratch has. No real memory is there. */
  public static final long DISPATCH_BASE = 0xf000_1000_0000L;

  /** On gfx1250, the flat address of private offset 0 of lane 0; the lane is from bit 52. */
  public static final long GLOBAL_BASE = 1L << 58;

  private static final int WAVE_STRIDE = 1 << 25;

  /** The distance from {@link #DISPATCH_BASE} to this wave's part. */
  public final int waveOffset;

  private final int bytesPerLane;
  private final int lanes;
  private int[] words = {};
  private int touchedWords;

  Scratch(int bytesPerLane, int lanes, int waveIndex) {
    this.bytesPerLane = bytesPerLane;
    this.lanes = lanes;
    this.waveOffset = (waveIndex + 1) * WAVE_STRIDE;
  }

  void reset() {
    Garbage.fill(words, touchedWords, 2);
    touchedWords = 0;
  }

  public long base() {
    return DISPATCH_BASE + waveOffset;
  }

  /** Checks one lane's access of {@code bytes} bytes, before the reads or writes that make it. */
  public void check(int lane, int address, int bytes, AccessKind kind) {
    if (address < 0 || address > bytesPerLane - bytes) throw outside(lane, address, bytes, kind);
    int needed = ((address + bytes + 3) >> 2) * lanes;
    if (needed <= touchedWords) return;
    touchedWords = needed;
    if (needed > words.length) {
      int[] old = words;
      words = Arrays.copyOf(old, 2 * needed);
      Garbage.fill(words, words.length, 2);
      System.arraycopy(old, 0, words, 0, old.length);
    }
  }

  private WaveFault outside(int lane, int address, int bytes, AccessKind kind) {
    boolean overflow = address > 0 && address < 2L * bytesPerLane;
    return new WaveFault(
        overflow ? DeviceFault.Kind.STACK_OVERFLOW : DeviceFault.Kind.ILLEGAL_ADDRESS,
        lane,
        (overflow ? "stack overflow: " : "")
            + kind.describe(bytes)
            + " at offset "
            + address
            + " of private memory, of which a thread has "
            + bytesPerLane
            + " bytes");
  }

  /** Reads 1, 2 or 4 bytes, zero-extended. */
  public int get(int lane, int address, int bytes) {
    if (bytes == 4 && (address & 3) == 0) return words[word(lane, address)];
    int value = 0;
    for (int i = 0; i < bytes; i++) {
      value |= WordBytes.get(words[word(lane, address + i)], address + i) << (8 * i);
    }
    return value;
  }

  public void put(int lane, int address, int bytes, int value) {
    if (bytes == 4 && (address & 3) == 0) {
      words[word(lane, address)] = value;
      return;
    }
    for (int i = 0; i < bytes; i++) {
      int word = word(lane, address + i);
      words[word] = WordBytes.replace(words[word], address + i, WordBytes.get(value, i));
    }
  }

  /** Loads or stores the aligned word at one address, for all the lanes of a mask. */
  public void moveRow(int address, int[] row, long mask, boolean load) {
    int start = word(0, address);
    if (Long.bitCount(mask) == lanes) {
      if (load) System.arraycopy(words, start, row, 0, lanes);
      else System.arraycopy(row, 0, words, start, lanes);
      return;
    }
    for (long rest = mask; rest != 0; rest &= rest - 1) {
      int lane = Long.numberOfTrailingZeros(rest);
      if (load) row[lane] = words[start + lane];
      else words[start + lane] = row[lane];
    }
  }

  private int word(int lane, int address) {
    return (address >> 2) * lanes + lane;
  }
}
