package gpucc.backend.abi;

import gpucc.backend.matrix.Understudies;
import gpucc.backend.mir.Convention;
import gpucc.ir.Function;
import gpucc.isa.Feature;
import gpucc.isa.Target;
import gpucc.isa.program.KernelDescriptor;
import gpucc.isa.program.KernelDescriptor.Input;
import java.util.EnumSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Which registers the hardware fills when a kernel starts. Scratch aside, this is known early. */
public final class KernelSetup {
  private static final int PADDED_SGPRS = 16;
  private static final Input[] GROUP_IDS = {
    Input.WORKGROUP_ID_X, Input.WORKGROUP_ID_Y, Input.WORKGROUP_ID_Z
  };

  private final KernelArguments arguments;
  private final EnumSet<Input> inputs = EnumSet.of(Input.WORKGROUP_ID_X);
  private final int userSgprs;
  private final int workitemIds;
  private final @Nullable String understudies;

  public KernelSetup(Function kernel, Set<Need> needs, Target target) {
    arguments = new KernelArguments(kernel, needs);
    if (Convention.usesScratchBuffer(target)) {
      inputs.add(Input.PRIVATE_SEGMENT_BUFFER);
      if (needs.contains(Need.FLAT_SCRATCH)) inputs.add(Input.FLAT_SCRATCH_INIT);
    }
    if (needs.contains(Need.DISPATCH_POINTER)) inputs.add(Input.DISPATCH_POINTER);
    if (needs.contains(Need.QUEUE_POINTER)) inputs.add(Input.QUEUE_POINTER);
    if (arguments.size() > 0) inputs.add(Input.KERNARG_POINTER);
    int systemSgprs = 1;
    int ids = 1;
    for (int dimension = 1; dimension < 3; dimension++) {
      if (needs.contains(Need.workitem(dimension))) ids = dimension + 1;
      if (needs.contains(Need.group(dimension)) && inputs.add(GROUP_IDS[dimension])) systemSgprs++;
    }
    workitemIds = ids;
    understudies = kernel.attributes().string(Understudies.KERNEL);
    boolean padded = target.has(Feature.PADDED_USER_SGPRS) && target.waveSize() == 32;
    userSgprs =
        Math.max(KernelDescriptor.userSgprsOf(inputs), padded ? PADDED_SGPRS - systemSgprs : 0);
  }

  public static Input groupId(int dimension) {
    return GROUP_IDS[dimension];
  }

  public KernelArguments arguments() {
    return arguments;
  }

  public boolean has(Input input) {
    return inputs.contains(input);
  }

  public Set<Input> inputs(boolean scratch) {
    EnumSet<Input> all = EnumSet.copyOf(inputs);
    if (scratch) all.add(Input.PRIVATE_SEGMENT);
    return all;
  }

  public int userSgprs() {
    return userSgprs;
  }

  public int workitemIds() {
    return workitemIds;
  }

  public boolean hasUnderstudies() {
    return understudies != null;
  }

  public boolean mixesUnderstudies() {
    return Understudies.MIXED.equals(understudies);
  }

  /** The first SGPR of an input. That of the scratch offset is after all the others. */
  public int register(Input wanted) {
    int register = wanted.isUser() ? 0 : userSgprs;
    for (Input input : inputs) {
      if (input.compareTo(wanted) < 0 && input.isUser() == wanted.isUser()) {
        register += input.registers();
      }
    }
    return register;
  }
}
