package gpucc.backend.mir;

import gpucc.isa.Feature;
import gpucc.isa.Opcode;
import gpucc.isa.Register;
import gpucc.isa.Target;

/** The registers of LLVM's AMDGPU calling convention, and those that the backend keeps aside. */
public final class Convention {
  /** The buffer resource for scratch, where flat scratch is not architected. */
  public static final Register SCRATCH_RESOURCE = Register.sgpr(0, 4);

  public static final Register DISPATCH_POINTER = Register.sgpr(4, 2);
  public static final Register QUEUE_POINTER = Register.sgpr(6, 2);

  /** Never allocated: copies, spills, prologues and long branches use it. */
  public static final Register SPARE = Register.sgpr(28, 2);

  public static final Register RETURN_ADDRESS = Register.sgpr(30, 2);

  /** Where the dispatch packet has the bytes of stack that each thread has got. */
  public static final int STACK_SIZE_IN_PACKET = 24;

  public static final Register STACK_POINTER = Register.sgpr(32);
  public static final Register FRAME_POINTER = Register.sgpr(33);

  /** Arguments take v0 to v30, then the stack; v31 holds the work-item ids. */
  public static final int ARGUMENT_VGPRS = 31;

  public static final int RESULT_VGPRS = 32;
  public static final int STACK_ALIGNMENT = 16;

  private Convention() {}

  /** The SGPR for a word of the {@code inreg} arguments, or -1 when they have run out. */
  public static int scalarArgument(Target target, int word) {
    int first = usesScratchBuffer(target) ? 0 : SCRATCH_RESOURCE.count();
    int register = word < first ? word : 16 + word - first;
    return register < SPARE.index() ? register : -1;
  }

  /** Callee-saved registers come in stripes of eight, so that both kinds exist in any budget. */
  public static boolean isCalleeSaved(Bank bank, int register) {
    if (bank == Bank.VECTOR) return register >= 40 && (register & 8) != 0;
    if (bank == Bank.ACCUMULATOR || register >= Register.VCC.index()) return false;
    return register >= 96 || (register >= 32 && (register & 8) == 0);
  }

  /**
   * Whether scratch goes through a buffer resource, with stack pointers scaled by the wave size.
   */
  public static boolean usesScratchBuffer(Target target) {
    return !target.has(Feature.ARCHITECTED_FLAT_SCRATCH);
  }

  /** What the stack pointer counts for each byte of a lane. */
  public static int stackScale(Target target) {
    return usesScratchBuffer(target) ? target.waveSize() : 1;
  }

  /** The scalar load of 1, 2, 4, 8 or 16 words. */
  public static Opcode scalarLoad(int words) {
    return switch (words) {
      case 1 -> Opcode.S_LOAD_DWORD;
      case 2 -> Opcode.S_LOAD_DWORDX2;
      case 4 -> Opcode.S_LOAD_DWORDX4;
      case 8 -> Opcode.S_LOAD_DWORDX8;
      default -> Opcode.S_LOAD_DWORDX16;
    };
  }

  /** The multiple at which a tuple of so many registers has to start. */
  public static int alignment(Target target, Bank bank, int size) {
    if (size == 1 || bank.isSlot()) return 1;
    if (bank == Bank.SCALAR) return size == 2 ? 2 : 4;
    return target.has(Feature.ALIGNED_VGPR_TUPLES) ? 2 : 1;
  }
}
