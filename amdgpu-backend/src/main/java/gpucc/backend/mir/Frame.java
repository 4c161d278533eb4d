package gpucc.backend.mir;

import gpucc.isa.Register;
import gpucc.isa.Target;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A function's scratch memory, its register limits, and the registers that spill code owns. */
public final class Frame {
  private final boolean kernel;
  private final boolean calls;
  private final int mostWaves;
  private RegisterBudget budget;
  private int localBytes;
  private int outgoingBytes;
  private int freeBytes;
  private int scalarSlots;
  private int vectorSlots;
  private List<Temp> lanes = List.of();
  private @Nullable Temp shuttle;
  private boolean multiplies;
  private int keepers;
  private int accumulators;

  public Frame(boolean kernel, boolean calls, RegisterBudget budget, int mostWaves) {
    this.mostWaves = mostWaves;
    this.kernel = kernel;
    this.calls = calls;
    this.budget = budget;
  }

  public boolean isKernel() {
    return kernel;
  }

  public boolean makesCalls() {
    return calls;
  }

  public RegisterBudget budget() {
    return budget;
  }

  /** The occupancy that shared memory allows. */
  public int mostWaves() {
    return mostWaves;
  }

  public void limitVgprs(int vgprs) {
    if (vgprs >= budget.vgprs() || multiplies) return;
    RegisterBudget less = new RegisterBudget(vgprs, 0, budget.sgprs());
    budget = calls ? less.withCalls() : less;
  }

  /**
   * Makes room for a matrix instruction.
   *
   * @param kept how many of its registers have to be kept for the inactive lanes
   */
  public void multiply(Target target, int kept) {
    multiplies = true;
    keepers = Math.max(keepers, kept);
    budget = budget.withMatrices(target, keepers);
  }

  public boolean multiplies() {
    return multiplies;
  }

  /**
   * How many of the last {@link #lanes} keep the inactive lanes' values during a matrix product.
   */
  public int keepers() {
    return keepers;
  }

  /** How many AGPRs hold sums. The first vector slots follow them. */
  public int accumulators() {
    return accumulators;
  }

  public void setAccumulators(int count) {
    accumulators = count;
  }

  /** How many vector slots are AGPRs. No function saves those. */
  public int slotsInAgprs() {
    return kernel && !calls ? budget.agprs() - accumulators : 0;
  }

  /** The register that holds the start of the frame; a kernel's starts at zero. */
  public @Nullable Register base() {
    if (kernel) return null;
    return calls ? Convention.FRAME_POINTER : Convention.STACK_POINTER;
  }

  /** Reserves bytes for each lane and gives their offset. */
  public int allocate(int bytes, int alignment) {
    int offset = (localBytes + alignment - 1) & -alignment;
    localBytes = offset + bytes;
    return offset;
  }

  public int localBytes() {
    return localBytes;
  }

  /** The most bytes of arguments that a call puts above the frame. */
  public int outgoingBytes() {
    return outgoingBytes;
  }

  public void passOnStack(int bytes) {
    outgoingBytes = Math.max(outgoingBytes, bytes);
  }

  /** What a kernel's lane schedulers need for one frame of each function, if they recurse. */
  public int freeBytes() {
    return freeBytes;
  }

  public void wantFreeStack(int bytes) {
    freeBytes = Math.max(freeBytes, bytes);
  }

  public int slots(Bank bank) {
    return bank.isLinear() ? scalarSlots : vectorSlots;
  }

  public void setSlots(Bank bank, int count) {
    if (bank.isLinear()) scalarSlots = count;
    else vectorSlots = count;
  }

  /**
   * The VGPRs that are written in all lanes: those that hold spilled scalars, then the keepers.
   * Each is placed by itself, since the callee-saved ones come in short runs.
   */
  public List<Temp> lanes() {
    return lanes;
  }

  public void setLanes(List<Temp> temps) {
    lanes = temps;
  }

  /** Two VGPRs for moving values between vector slots. */
  public @Nullable Temp shuttle() {
    return shuttle;
  }

  public void setShuttle(Temp temp) {
    shuttle = temp;
  }
}
