package gpucc.isa.program;

import java.util.Set;

/**
 * What the hardware reads to start a kernel. Register counts of a decoded one are rounded up.
 *
 * @param scratchBytes for each lane
 * @param vgprs one more than the highest VGPR used
 * @param agprs likewise for accumulation registers
 * @param sgprs one more than the highest numbered SGPR used; {@code vcc} and the like come on top
 * @param workitemIds how many of the work-item ids x, y and z are set up, from 1 to 3
 * @param userSgprs the SGPRs before the workgroup ids: at least those of the inputs
 * @param denormMode32 0 flushes, 3 keeps
 * @param denormMode64 the same for f16 and f64
 * @param namedBarriers the highest number of a named barrier in use
 */
public record KernelDescriptor(
    int ldsBytes,
    int scratchBytes,
    int kernargBytes,
    int vgprs,
    int agprs,
    int sgprs,
    Set<Input> inputs,
    int workitemIds,
    int userSgprs,
    int waveSize,
    int denormMode32,
    int denormMode64,
    boolean dynamicStack,
    boolean workgroupProcessorMode,
    int namedBarriers) {

  /** The initial SGPRs, in the order in which the enabled ones are packed from {@code s0}. */
  public enum Input {
    PRIVATE_SEGMENT_BUFFER(4),
    DISPATCH_POINTER(2),
    QUEUE_POINTER(2),
    KERNARG_POINTER(2),
    DISPATCH_ID(2),
    FLAT_SCRATCH_INIT(2),
    PRIVATE_SEGMENT_SIZE(1),
    /** The first of the system SGPRs, which start at {@link KernelDescriptor#userSgprs}. */
    WORKGROUP_ID_X(1),
    WORKGROUP_ID_Y(1),
    WORKGROUP_ID_Z(1),
    WORKGROUP_INFO(1),
    /** Enables scratch. It takes an SGPR, the wave's offset, unless flat scratch is architected. */
    PRIVATE_SEGMENT(1);

    private final int registers;

    Input(int registers) {
      this.registers = registers;
    }

    public int registers() {
      return registers;
    }

    public boolean isUser() {
      return ordinal() < WORKGROUP_ID_X.ordinal();
    }
  }

  /** The SGPRs that the user inputs among these take. */
  public static int userSgprsOf(Set<Input> inputs) {
    int count = 0;
    for (Input input : inputs) {
      if (input.isUser()) count += input.registers();
    }
    return count;
  }
}
