package gpucc.emulator.access;

import gpucc.emulator.fusion.LaneCode;
import gpucc.emulator.fusion.Value;
import gpucc.emulator.fusion.WaveFunction;
import gpucc.emulator.memory.Allocation;
import gpucc.emulator.memory.NativeMemory;
import gpucc.emulator.wave.AccessKind;
import gpucc.emulator.wave.Wave;

/**
 * Describes the usual loads and stores for a fused run. A lane that does anything else is left to
 * the interpreter, which has the whole rules and reports the faults.
 */
final class FusedTransfers {
  private FusedTransfers() {}

  /** The usual access stays in the allocation that its instruction touched last. */
  static void global(LaneCode code, Transfer transfer, Value address) {
    if (transfer.atomic() != null || transfer.polls()) code.refuse();
    code.noteAccess(LaneCode.Memory.GLOBAL, transfer.kind() != AccessKind.READ);
    Value start = code.once((wave, _, _) -> recent(wave, transfer).address());
    Value count = code.once((wave, _, _) -> validAddresses(wave, transfer));
    code.noteCacheSlot(transfer.cacheSlot());
    code.requireBelow(code.wide((a, b, _) -> a - b, address, start, start), count);
    int bytes = transfer.bytes();
    // Pairs of words go as one access, so that no thread sees half of another's 64-bit store.
    for (int done = 0; done < bytes; done += 8) {
      int offset = done;
      int register = transfer.register() + done / 4;
      if (bytes - done < 8) {
        int piece = Math.min(bytes, 4);
        moveWord(code, transfer, register, address, globalWord(transfer.kind(), offset, piece));
      } else if (transfer.kind() == AccessKind.READ) {
        Value pair =
            code.load((_, at, _) -> NativeMemory.getLong(plain(at, offset)), address, true);
        code.setVgpr(register, pair);
        code.setVgpr(register + 1, code.high(pair));
      } else {
        WaveFunction put =
            (_, at, pair) -> {
              NativeMemory.putLong(plain(at, offset), pair);
              return 0;
            };
        code.store(put, address, code.join(code.vgpr(register), code.vgpr(register + 1)));
      }
    }
  }

  /** No address has its top bits set. Saying so lets the JIT drop the segment's own check. */
  private static long plain(long address, int offset) {
    return (address + offset) & (-1L >>> 2);
  }

  private static Allocation recent(Wave wave, Transfer transfer) {
    return wave.workspace.recentAllocations[transfer.cacheSlot()];
  }

  private static long validAddresses(Wave wave, Transfer transfer) {
    Allocation allocation = recent(wave, transfer);
    wave.hadEffect |= allocation.kind().sharedWithHost();
    boolean allowed = transfer.kind() == AccessKind.READ || allocation.kind().writable();
    return allowed ? Math.max(0, allocation.size() - transfer.bytes() + 1) : 0;
  }

  private static WaveFunction globalWord(AccessKind kind, int offset, int bytes) {
    if (kind == AccessKind.READ) return (_, at, _) -> NativeMemory.get(plain(at, offset), bytes);
    return (_, at, word) -> {
      NativeMemory.put(plain(at, offset), bytes, (int) word);
      return 0;
    };
  }

  /** The usual access of whole words is aligned, so the array's own bounds are its check. */
  static void lds(LaneCode code, Transfer transfer, Value base, int offset, int alignment) {
    int lowBits = Math.max(alignment, Math.min(transfer.bytes(), 4)) - 1;
    if (transfer.atomic() != null || (offset & lowBits) != 0) code.refuse();
    code.requireZero(code.narrow((address, _, _) -> address & lowBits, base));
    code.requireZero(code.once((wave, _, _) -> wave.group.lds.size & 3));
    for (int word = 0; word < transfer.words(); word++) {
      WaveFunction move =
          transfer.movesWords()
              ? ldsWord(transfer.kind(), offset / 4 + word)
              : ldsPart(transfer.kind(), offset, transfer.bytes());
      moveWord(code, transfer, transfer.register() + word, base, move);
    }
  }

  private static WaveFunction ldsWord(AccessKind kind, int words) {
    return kind == AccessKind.READ
        ? (wave, base, _) -> wave.group.lds.words[((int) base >> 2) + words]
        : (wave, base, word) -> wave.group.lds.words[((int) base >> 2) + words] = (int) word;
  }

  private static WaveFunction ldsPart(AccessKind kind, int offset, int bytes) {
    if (kind == AccessKind.READ) {
      return (wave, base, _) -> wave.group.lds.get((int) base + offset, bytes);
    }
    return (wave, base, word) -> {
      wave.group.lds.put((int) base + offset, bytes, (int) word);
      return 0;
    };
  }

  private static void moveWord(
      LaneCode code, Transfer transfer, int register, Value address, WaveFunction move) {
    if (transfer.kind() == AccessKind.READ) {
      Value word = code.load(move, address, false);
      if (!transfer.movesWords()) {
        word = code.narrow((a, b, _) -> transfer.afterLoad(a, b), code.vgpr(register), word, word);
      }
      code.setVgpr(register, word);
    } else {
      Value word = code.vgpr(register);
      if (!transfer.movesWords()) word = code.narrow((a, _, _) -> transfer.toStore(a), word);
      code.store(move, address, word);
    }
  }
}
