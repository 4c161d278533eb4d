package gpucc.emulator.access;

import gpucc.emulator.lanes.Numbers;
import gpucc.emulator.scalar.ScalarSource;
import gpucc.emulator.wave.AccessKind;
import gpucc.emulator.wave.Step;
import gpucc.emulator.wave.Wave;
import gpucc.emulator.wave.WaveFault;
import gpucc.isa.Instruction;
import gpucc.isa.Modifiers;
import gpucc.isa.Register;
import gpucc.isa.Target;

/**
 * A buffer instruction. Its resource either describes a range of global memory, or is the swizzled
 * one that the kernel received for its scratch.
 */
final class BufferStep implements Step {
  private static final long BASE_MASK = (1L << 48) - 1;

  private final Transfer transfer;
  private final int resource;
  private final ScalarSource scalarOffset;
  private final int indexRegister;
  private final int offsetRegister;
  private final int offset;

  BufferStep(Instruction instruction, Target target, long address) {
    Modifiers modifiers = instruction.modifiers();
    transfer = Transfers.ofVectorMemory(instruction, target, address);
    resource = ScalarSource.slotOfResult(instruction.source(1));
    scalarOffset = ScalarSource.of(instruction.source(2));
    int first = instruction.source(0) instanceof Register given ? given.index() : 0;
    boolean indexed = modifiers.has(Modifiers.IDXEN);
    indexRegister = indexed ? first : Transfer.NO_REGISTER;
    offsetRegister =
        modifiers.has(Modifiers.OFFEN) ? first + (indexed ? 1 : 0) : Transfer.NO_REGISTER;
    offset = modifiers.offset();
  }

  @Override
  public void run(Wave wave) {
    long lanes = wave.exec();
    if (lanes == 0) return;
    wave.hadEffect |= transfer.kind() == AccessKind.WRITE;
    long start = (wave.pair(resource) & BASE_MASK) + (int) scalarOffset.read(wave);
    boolean swizzled = wave.sgprs[resource + 1] < 0;
    if (swizzled) transferPrivate(wave, lanes, start - wave.scratch.base());
    else transferGlobal(wave, lanes, start);
  }

  /** The scalar part counts the bytes of all lanes together, and the vector part those of one. */
  private void transferPrivate(Wave wave, long lanes, long waveBytes) {
    if (waveBytes < 0 || waveBytes != (int) waveBytes || waveBytes % (4L * wave.size) != 0) {
      throw WaveFault.illegal(
          "the scratch resource and scalar offset do not point at a row of this wave's scratch;"
              + " the wave's offset must be added, and the stack pointer scaled by the wave size");
    }
    long[] addresses = wave.workspace.addresses;
    long start = waveBytes / wave.size;
    for (int i = 0; i < addresses.length; i++) addresses[i] = start + laneOffset(wave, i);
    PrivateSpace.INSTANCE.transfer(wave, transfer, lanes);
  }

  /** Past the resource's range, loads give zero and stores do nothing. */
  private void transferGlobal(Wave wave, long lanes, long start) {
    long[] addresses = wave.workspace.addresses;
    long stride = (wave.sgprs[resource + 1] >> 16) & 0x3fff;
    long records = Numbers.unsigned(wave.sgprs[resource + 2]);
    boolean indexed = indexRegister != Transfer.NO_REGISTER;
    long outside = 0;
    for (int i = 0; i < addresses.length; i++) {
      long index = indexed ? Numbers.unsigned(wave.vgprs[indexRegister][i]) : 0;
      addresses[i] = start + index * stride + laneOffset(wave, i);
      if ((indexed && stride != 0 ? index : laneOffset(wave, i)) >= records) outside |= 1L << i;
    }
    GlobalSpace.INSTANCE.transfer(wave, transfer, lanes & ~outside);
    if (transfer.kind() != AccessKind.READ) return;
    for (long rest = lanes & outside; rest != 0; rest &= rest - 1) {
      int lane = Long.numberOfTrailingZeros(rest);
      for (int word = 0; word < transfer.words(); word++) {
        int[] row = wave.vgprs[transfer.register() + word];
        row[lane] = transfer.afterLoad(row[lane], 0);
      }
    }
  }

  private long laneOffset(Wave wave, int lane) {
    int variable = offsetRegister == Transfer.NO_REGISTER ? 0 : wave.vgprs[offsetRegister][lane];
    return Numbers.unsigned(variable + offset);
  }
}
