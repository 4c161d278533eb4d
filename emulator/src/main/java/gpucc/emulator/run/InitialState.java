package gpucc.emulator.run;

import gpucc.emulator.Dim3;
import gpucc.emulator.memory.NativeMemory;
import gpucc.emulator.wave.Scratch;
import gpucc.emulator.wave.Wave;
import gpucc.isa.Feature;
import gpucc.isa.Generation;
import gpucc.isa.Target;
import gpucc.isa.object.CodeObject;
import gpucc.isa.program.KernelDescriptor;
import gpucc.isa.program.KernelDescriptor.Input;

/** Sets the registers that a kernel's descriptor asks for. All others keep their garbage. */
final class InitialState {
  private static final int RESOURCES1 = 48;
  private static final int SWIZZLED = 0x80000000;
  private static final int ADD_THREAD_ID = 1 << 23;
  private static final int ID_BITS = 10;

  private final KernelDescriptor descriptor;
  private final Target target;
  private final Packet packet;
  private final long queueAddress;
  private final CodeObject.Preloaded preloaded;
  private final int threads;
  private final int mode;
  private final boolean idsElsewhere;
  private final Input[] inputs;

  /** By wave and register: the work-item ids, which are the same in every block. */
  private final int[][][] ids;

  InitialState(KernelCode code, Dim3 block, Packet packet, long queueAddress) {
    this.descriptor = code.descriptor;
    this.target = code.target;
    this.packet = packet;
    this.queueAddress = queueAddress;
    this.preloaded = code.entry.preloaded();
    this.threads = (int) block.volume();
    this.idsElsewhere = target.has(Feature.ARCHITECTED_WORKGROUP_IDS);
    this.mode = initialMode(code);
    this.inputs = descriptor.inputs().toArray(new Input[0]);
    int lanes = target.waveSize();
    boolean packed = target.has(Feature.PACKED_WORKITEM_IDS);
    int dimensions = descriptor.workitemIds();
    ids = new int[Math.ceilDiv(threads, lanes)][packed ? 1 : dimensions][lanes];
    for (int thread = 0; thread < threads; thread++) {
      Dim3 position = block.position(thread);
      int[] coordinates = {position.x(), position.y(), position.z()};
      for (int i = 0; i < Math.min(3, dimensions); i++) {
        ids[thread / lanes][packed ? 0 : i][thread % lanes] |=
            coordinates[i] << (packed ? ID_BITS * i : 0);
      }
    }
  }

  /** The descriptor's float fields. gfx12 has no bits for the DX10 clamp and IEEE mode. */
  private static int initialMode(KernelCode code) {
    int resources = NativeMemory.getInt(code.descriptorAddress() + RESOURCES1);
    int mode = (resources >> 12) & 0xff;
    if (code.target.atLeast(Generation.GFX12)) return mode | Wave.CLAMP_NAN_MODE;
    if ((resources & (1 << 21)) != 0) mode |= Wave.CLAMP_NAN_MODE;
    return (resources & (1 << 23)) != 0 ? mode | Wave.IEEE_MODE : mode;
  }

  void apply(Wave wave, Dim3 block) {
    long lanes = -1L >>> (64 - Math.min(wave.size, threads - wave.index * wave.size));
    wave.setPair(Wave.EXEC, lanes);
    wave.mode = mode;
    wave.queueAddress = queueAddress;
    for (int i = 0; i < ids[wave.index].length; i++) {
      Wave.copyLanes(ids[wave.index][i], wave.vgprs[i], lanes);
    }
    int user = 0;
    int system = descriptor.userSgprs();
    for (Input input : inputs) {
      if (input.isUser()) user += set(wave, input, user, block);
      else system += set(wave, input, system, block);
    }
    for (int i = 0; i < preloaded.words(); i++) {
      long word = packet.argumentsAddress() + 4L * (preloaded.firstWord() + i);
      wave.sgprs[user + i] = NativeMemory.getInt(word);
    }
    if (idsElsewhere) setArchitectedIds(wave, block);
  }

  /** Returns the number of registers that the input takes. */
  private int set(Wave wave, Input input, int first, Dim3 block) {
    int[] sgprs = wave.sgprs;
    switch (input) {
      case PRIVATE_SEGMENT_BUFFER -> {
        wave.setPair(first, Scratch.DISPATCH_BASE | ((long) SWIZZLED << 32));
        wave.setPair(first + 2, Wave.join(-1, ADD_THREAD_ID));
      }
      case DISPATCH_POINTER -> wave.setPair(first, packet.address());
      case QUEUE_POINTER -> wave.setPair(first, queueAddress);
      case KERNARG_POINTER -> wave.setPair(first, packet.argumentsAddress());
      case DISPATCH_ID -> wave.setPair(first, 0);
      case FLAT_SCRATCH_INIT -> {
        wave.setPair(first, Scratch.DISPATCH_BASE);
        if (!target.atLeast(Generation.GFX9)) sgprs[first + 1] = wave.group.shape.scratchBytes();
      }
      case PRIVATE_SEGMENT_SIZE -> sgprs[first] = wave.group.shape.scratchBytes();
      case WORKGROUP_ID_X, WORKGROUP_ID_Y, WORKGROUP_ID_Z -> {
        if (idsElsewhere) return 0;
        int later = input == Input.WORKGROUP_ID_Y ? block.y() : block.z();
        sgprs[first] = input == Input.WORKGROUP_ID_X ? block.x() : later;
      }
      case WORKGROUP_INFO -> sgprs[first] = (wave.index == 0 ? 1 << 31 : 0) | ids.length;
      case PRIVATE_SEGMENT -> {
        if (target.has(Feature.ARCHITECTED_FLAT_SCRATCH)) return 0;
        sgprs[first] = wave.scratch.waveOffset;
      }
    }
    return input.registers();
  }

  private static void setArchitectedIds(Wave wave, Dim3 block) {
    wave.sgprs[Wave.TTMP + 6] = 0; // On gfx1250, the position in a cluster; there are none.
    wave.sgprs[Wave.TTMP + 7] = block.y() | (block.z() << 16);
    wave.sgprs[Wave.TTMP + 8] = wave.index << 25;
    wave.sgprs[Wave.TTMP + 9] = block.x();
  }
}
