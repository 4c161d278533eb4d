package gpucc.emulator.access;

import gpucc.emulator.wave.AccessKind;
import gpucc.emulator.wave.Lds;
import gpucc.emulator.wave.Wave;
import gpucc.isa.Feature;
import gpucc.isa.Generation;
import gpucc.isa.Target;

/** The work-group's LDS. Only the low 32 bits of an address count. */
final class LdsSpace extends Space {
  /** The size from which an access must be aligned. */
  private final int alignedFrom;

  /** gfx8 ignores the low bits of an address. Later hardware takes any, but for an erratum. */
  LdsSpace(Target target) {
    int wide = target.has(Feature.WIDE_LDS_NEEDS_ALIGNMENT) ? 8 : Integer.MAX_VALUE;
    alignedFrom = target.atLeast(Generation.GFX9) ? wide : 1;
  }

  @Override
  void check(Wave wave, int lane, long address, Transfer transfer) {
    wave.group.lds.check(wave, lane, (int) address, transfer.bytes(), transfer.kind());
    requireAligned(lane, address & 0xffffffffL, alignment(transfer), transfer);
  }

  int alignment(Transfer transfer) {
    if (transfer.bytes() < alignedFrom) return 1;
    return transfer.bytes() == 12 ? 16 : transfer.bytes();
  }

  @Override
  int get(Wave wave, int lane, long address, int bytes) {
    return wave.group.lds.get((int) address, bytes);
  }

  @Override
  void put(Wave wave, int lane, long address, int bytes, int value) {
    wave.group.lds.put((int) address, bytes, value);
  }

  @Override
  void transfer(Wave wave, Transfer transfer, long lanes) {
    if (wave.group.meter != null) {
      wave.group.meter.lds(wave.workspace.addresses, lanes, transfer.bytes(), transfer.kind());
    }
    super.transfer(wave, transfer, lanes);
  }

  /** Makes the transfer at {@code base + offset}, where {@code base} is none of its registers. */
  void transfer(Wave wave, Transfer transfer, long lanes, int[] base, int offset) {
    Lds lds = wave.group.lds;
    boolean isWatched = lds.races != null || wave.group.meter != null;
    if (!transfer.movesWords() || isWatched || !fit(wave, transfer, lanes, base, offset)) {
      long[] addresses = wave.workspace.addresses;
      for (int i = 0; i < base.length; i++) addresses[i] = base[i] + (long) offset;
      transfer(wave, transfer, lanes);
      return;
    }
    for (int word = 0; word < transfer.words(); word++) {
      int[] row = wave.vgprs[transfer.register() + word];
      if (transfer.kind() == AccessKind.READ) load(lds.words, row, lanes, base, offset + 4 * word);
      else store(lds.words, row, lanes, base, offset + 4 * word);
    }
  }

  /** Whether all the lanes' accesses are aligned and inside. */
  private boolean fit(Wave wave, Transfer transfer, long lanes, int[] base, int offset) {
    int last = wave.group.lds.size - transfer.bytes() - offset;
    int bits = 0;
    int room = 0;
    if (lanes == wave.allLanes) {
      for (int address : base) {
        bits |= address + offset;
        room |= last - address;
      }
    } else {
      for (long rest = lanes; rest != 0; rest &= rest - 1) {
        int address = base[Long.numberOfTrailingZeros(rest)];
        bits |= address + offset;
        room |= last - address;
      }
    }
    return (bits | room) >= 0 && (bits & ((alignment(transfer) - 1) | 3)) == 0;
  }

  private static void load(int[] words, int[] row, long lanes, int[] base, int offset) {
    if (Long.bitCount(lanes) == row.length) {
      for (int i = 0; i < row.length; i++) row[i] = words[(base[i] + offset) >> 2];
      return;
    }
    for (long rest = lanes; rest != 0; rest &= rest - 1) {
      int i = Long.numberOfTrailingZeros(rest);
      row[i] = words[(base[i] + offset) >> 2];
    }
  }

  private static void store(int[] words, int[] row, long lanes, int[] base, int offset) {
    for (long rest = lanes; rest != 0; rest &= rest - 1) {
      int i = Long.numberOfTrailingZeros(rest);
      words[(base[i] + offset) >> 2] = row[i];
    }
  }
}
