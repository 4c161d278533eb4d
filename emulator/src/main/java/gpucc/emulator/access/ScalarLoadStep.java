package gpucc.emulator.access;

import gpucc.emulator.memory.AccessListener.Use;
import gpucc.emulator.memory.NativeMemory;
import gpucc.emulator.scalar.ScalarSource;
import gpucc.emulator.wave.AccessKind;
import gpucc.emulator.wave.ScalarStep;
import gpucc.emulator.wave.Wave;
import gpucc.emulator.wave.WaveFault;
import gpucc.isa.Instruction;
import gpucc.isa.Modifiers;
import gpucc.isa.Register;
import gpucc.isa.Target;

/** {@code s_load}. It runs whatever {@code exec} is. */
final class ScalarLoadStep implements ScalarStep {
  private final Transfer transfer;
  private final ScalarSource base;
  private final ScalarSource scalarOffset;
  private final int offset;
  private final int scale;
  private final int result;

  ScalarLoadStep(Instruction instruction, Target target, long address) {
    Register shape = Register.vgpr(0, ((Register) instruction.result(0)).count());
    transfer =
        Transfers.plain(AccessKind.READ, instruction.opcode().name(), shape, target, address);
    base = ScalarSource.of(instruction.source(0));
    scalarOffset = ScalarSource.of(instruction.source(1));
    offset = instruction.modifiers().offset();
    scale = instruction.modifiers().has(Modifiers.SCALE_OFFSET) ? transfer.bytes() : 1;
    result = ScalarSource.slotOfResult(instruction.result(0));
  }

  @Override
  public void run(Wave wave) {
    long address = base.read(wave) + scalarOffset.read(wave) * scale + offset;
    int bytes = transfer.bytes();
    // Compilers widen a load that is aligned to its size, as it cannot cross into another page.
    int needed =
        (address & (bytes - 1)) == 0 && Integer.bitCount(bytes) == 1
            ? 1
            : GlobalSpace.needed(address, transfer);
    if (GlobalSpace.find(wave, transfer.cacheSlot(), address, needed, AccessKind.READ) == null) {
      throw GlobalSpace.stray(wave, WaveFault.WHOLE_WAVE, address, bytes, AccessKind.READ);
    }
    Space.requireAligned(WaveFault.WHOLE_WAVE, address, Math.min(bytes, 4), transfer);
    if (wave.group.shape.checkRaces()) {
      GlobalSpace.requireInitialised(WaveFault.WHOLE_WAVE, address, bytes, AccessKind.READ);
      GlobalSpace.tell(wave, Use.READ, address, needed);
    }
    if (bytes < 4) {
      wave.sgprs[result] = transfer.afterLoad(0, NativeMemory.get(address, bytes));
    } else {
      for (int i = 0; i < bytes / 4; i++) {
        wave.sgprs[result + i] = NativeMemory.getInt(address + 4L * i);
      }
    }
  }
}
