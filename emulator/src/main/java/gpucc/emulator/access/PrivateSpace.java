package gpucc.emulator.access;

import gpucc.emulator.wave.AccessKind;
import gpucc.emulator.wave.Wave;

/** Each lane's scratch memory. Only the low 32 bits of an address count. */
final class PrivateSpace extends Space {
  static final PrivateSpace INSTANCE = new PrivateSpace();

  private PrivateSpace() {}

  @Override
  void check(Wave wave, int lane, long address, Transfer transfer) {
    wave.scratch.check(lane, (int) address, transfer.bytes(), transfer.kind());
  }

  @Override
  int get(Wave wave, int lane, long address, int bytes) {
    return wave.scratch.get(lane, (int) address, bytes);
  }

  @Override
  void put(Wave wave, int lane, long address, int bytes, int value) {
    wave.scratch.put(lane, (int) address, bytes, value);
  }

  /** Spills and most locals are at one address in all lanes, which makes them whole rows. */
  @Override
  void transfer(Wave wave, Transfer transfer, long lanes) {
    if (lanes == 0) return;
    long[] addresses = wave.workspace.addresses;
    int leader = Long.numberOfTrailingZeros(lanes);
    int address = (int) addresses[leader];
    int differences = address & 3;
    for (long rest = lanes; rest != 0; rest &= rest - 1) {
      differences |= (int) addresses[Long.numberOfTrailingZeros(rest)] ^ address;
    }
    if (differences != 0 || !transfer.movesWords()) {
      super.transfer(wave, transfer, lanes);
      return;
    }
    check(wave, leader, address, transfer);
    for (int word = 0; word < transfer.words(); word++) {
      int[] row = wave.vgprs[transfer.register() + word];
      wave.scratch.moveRow(address + 4 * word, row, lanes, transfer.kind() == AccessKind.READ);
    }
  }
}
