package gpucc.backend.emit;

import gpucc.backend.allocate.SavedRegisters;
import gpucc.backend.mir.Bank;
import gpucc.backend.mir.Convention;
import gpucc.backend.mir.Frame;
import gpucc.backend.mir.IntList;
import gpucc.backend.mir.MachineFunction;

/** An allocated function's frame: locals, then spill slots, then the registers that it saves. */
public final class FrameLayout {
  private final IntList savedScalars;
  private final IntList savedVectors;
  private final int slotsStart;
  private final int savedStart;
  private final int size;

  public FrameLayout(MachineFunction function) {
    Frame frame = function.frame();
    savedScalars = SavedRegisters.scalars(function);
    savedVectors = SavedRegisters.vectors(function);
    slotsStart = (frame.localBytes() + 3) & -4;
    savedStart = slotsStart + 4 * Math.max(0, frame.slots(Bank.VECTOR_SLOT) - frame.slotsInAgprs());
    int end =
        savedStart + 4 * (savedVectors.size() + (frame.isKernel() ? 0 : frame.lanes().size()));
    int alignment = frame.makesCalls() ? Convention.STACK_ALIGNMENT : 4;
    size = (end + alignment - 1) & -alignment;
  }

  /** The bytes for each lane. */
  public int size() {
    return size;
  }

  IntList savedScalars() {
    return savedScalars;
  }

  IntList savedVectors() {
    return savedVectors;
  }

  int slotsStart() {
    return slotsStart;
  }

  int savedStart() {
    return savedStart;
  }
}
