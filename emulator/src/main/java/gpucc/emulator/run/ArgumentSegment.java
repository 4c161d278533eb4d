package gpucc.emulator.run;

import gpucc.emulator.Dim3;
import gpucc.emulator.Launch;
import gpucc.emulator.memory.Allocation;
import gpucc.emulator.memory.DeviceMemory;
import gpucc.emulator.memory.NativeMemory;
import gpucc.emulator.wave.GroupShape;
import gpucc.emulator.wave.Lds;
import gpucc.emulator.wave.Scratch;
import gpucc.isa.program.Kernel;
import java.lang.foreign.Arena;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * The memory that describes one launch to its kernel: the dispatch packet, the queue, the state of
 * grid-wide barriers, and the arguments. As in ROCm, only the hidden arguments that the metadata
 * lists are filled in; the others hold garbage here.
 */
final class ArgumentSegment implements AutoCloseable {
  // Offsets of the parts.
  private static final int GRID_SYNC = 0;
  private static final int PACKET = 256;
  private static final int QUEUE = 320;
  private static final int ARGUMENTS = 512;

  private static final int GRID_SYNC_BYTES = 64;
  private static final byte GARBAGE = (byte) 0xa5;

  private final Arena arena = Arena.ofConfined();
  private final DeviceMemory memory;
  private final Services services;
  private final Launch launch;
  private final long base;

  ArgumentSegment(
      KernelCode code, Launch launch, GroupShape shape, byte[] explicit, Services services) {
    this.memory = services.memory();
    this.services = services;
    this.launch = launch;
    int size = Math.max(code.descriptor.kernargBytes(), explicit.length);
    for (Kernel.Argument argument : code.entry.kernel().arguments()) {
      size = Math.max(size, argument.offset() + argument.size());
    }
    // Scalar loads are widened past the last argument, which the runtime's padding allows.
    int end = ARGUMENTS + size + 64;
    base = arena.allocate(end, 256).address();
    ByteBuffer bytes = ByteBuffer.allocate(end).order(ByteOrder.LITTLE_ENDIAN);
    Arrays.fill(bytes.array(), ARGUMENTS, end, GARBAGE);
    bytes.put(ARGUMENTS, explicit);
    for (Kernel.Argument argument : code.entry.kernel().arguments()) {
      if (!argument.kind().startsWith("hidden_")) continue;
      long value = hidden(argument.kind().substring("hidden_".length()));
      for (int i = 0; i < argument.size(); i++) {
        bytes.put(ARGUMENTS + argument.offset() + i, (byte) (value >>> (8 * i)));
      }
    }
    bytes.putInt(QUEUE + 0x40, Lds.APERTURE).putInt(QUEUE + 0x44, Scratch.APERTURE);
    // The device library's mg_info: the number of grids, all their threads, and the groups.
    bytes.putInt(GRID_SYNC + 12, 1);
    bytes.putLong(GRID_SYNC + 24, launch.grid().volume() * launch.block().volume());
    bytes.putInt(GRID_SYNC + 40, (int) launch.grid().volume());
    NativeMemory.write(base, bytes.array());
    packet().write(launch, shape, code.descriptorAddress(), base + ARGUMENTS);
    memory.register(base + GRID_SYNC, GRID_SYNC_BYTES, Allocation.Kind.RUNTIME);
    memory.register(base + PACKET, end - PACKET, Allocation.Kind.ARGUMENTS);
  }

  Packet packet() {
    return new Packet(base + PACKET);
  }

  long queueAddress() {
    return base + QUEUE;
  }

  private long hidden(String name) {
    Dim3 grid = launch.grid();
    Dim3 block = launch.block();
    return switch (name) {
      case "block_count_x" -> grid.x();
      case "block_count_y" -> grid.y();
      case "block_count_z" -> grid.z();
      case "group_size_x" -> block.x();
      case "group_size_y" -> block.y();
      case "group_size_z" -> block.z();
      case "grid_dims" -> launch.dimensions();
      case "dynamic_lds_size" -> launch.dynamicLdsBytes();
      case "private_base" -> Scratch.APERTURE;
      case "shared_base" -> Lds.APERTURE;
      case "queue_ptr" -> queueAddress();
      case "printf_buffer" -> services.printfBuffer().address();
      case "hostcall_buffer" -> services.hostcalls().address();
      case "heap_v1" -> services.heapAddress();
      case "multigrid_sync_arg" -> launch.cooperative() ? base + GRID_SYNC : 0;
      default -> 0; // Remainders and global offsets among them.
    };
  }

  @Override
  public void close() {
    memory.free(base + GRID_SYNC);
    memory.free(base + PACKET);
    arena.close();
  }
}
