package gpucc.emulator.check;

import gpucc.emulator.decode.Category;
import gpucc.emulator.decode.Located;
import gpucc.emulator.decode.RegisterSet;
import gpucc.isa.Format;
import gpucc.isa.Register;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The SGPR hazard of gfx1200 and gfx1201. Once a vector instruction has read a pair of SGPRs, a new
 * value in that pair may be read only after {@code s_wait_alu} has waited for its write.
 */
final class ScalarWriteBack implements Tracker {
  private static final int VCC = Register.VCC.index();
  private static final int REGISTERS = Register.M0.index();

  /** A bit for each pair that a vector instruction has read. */
  private long exposedPairs;

  /** For each register of an exposed pair, the write that has not been waited for. */
  private final @Nullable Located[] writers = new Located[REGISTERS];

  @Override
  public Tracker copy() {
    ScalarWriteBack copy = new ScalarWriteBack();
    copy.exposedPairs = exposedPairs;
    System.arraycopy(writers, 0, copy.writers, 0, REGISTERS);
    return copy;
  }

  @Override
  public void describe(List<Object> key) {
    key.add(exposedPairs);
    key.add(new ArrayList<>(Arrays.asList(writers)));
  }

  @Override
  public void issue(Located next) {
    Format format = next.opcode.format();
    if (format == Format.SMEM || format == Format.MUBUF) Arrays.fill(writers, null);
    if (AluWait.SA_SDST.isDrainedBy(next)) complete(false, 0, REGISTERS);
    if (AluWait.VA_SDST.isDrainedBy(next)) completeVectorWrites(false);
    if (AluWait.VA_VCC.isDrainedBy(next)) completeVectorWrites(true);
    if (format.isMemory()) return;
    for (int at = next.reads.next(0); at >= 0 && at < REGISTERS; at = next.reads.next(at + 1)) {
      read(next, at);
    }
    for (int at = next.writes.next(0); at >= 0 && at < REGISTERS; at = next.writes.next(at + 1)) {

      if (isExposed(at)) writers[slot(at)] = next;
    }
  }

  private void read(Located reader, int register) {
    boolean vector = reader.is(Category.VALU);
    // The scalar unit interlocks with the vector unit's writes.
    if (!vector && isExposed(register)) completeVectorWrites(slot(register) == VCC);
    Located writer = writers[slot(register)];
    if (writer != null) {
      throw new OrderViolation(
          "hazard: "
              + RegisterSet.name(register)
              + " was read by a vector instruction and then rewritten, so reading it again needs"
              + " s_wait_alu",
          writer);
    }
    if (vector) exposedPairs |= 1L << (register >> 1);
  }

  /** As in LLVM, vcc has one pending write: the last to either half. */
  private static int slot(int register) {
    return register == VCC + 1 ? VCC : register;
  }

  private boolean isExposed(int register) {
    return ((exposedPairs >>> (register >> 1)) & 1) != 0;
  }

  private void completeVectorWrites(boolean ofVcc) {
    if (ofVcc) {
      complete(true, VCC, VCC + 2);
    } else {
      complete(true, 0, VCC);
      complete(true, VCC + 2, REGISTERS);
    }
  }

  private void complete(boolean byVectorUnit, int from, int to) {
    for (int i = from; i < to; i++) {
      Located writer = writers[i];
      if (writer != null && writer.is(Category.VALU) == byVectorUnit) writers[i] = null;
    }
  }
}
