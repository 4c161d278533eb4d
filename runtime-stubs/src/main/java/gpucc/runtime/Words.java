package gpucc.runtime;

import gpucc.emulator.memory.AccessListener;
import gpucc.emulator.memory.AccessListener.Use;
import gpucc.emulator.memory.Allocation;
import gpucc.emulator.memory.DeviceMemory;
import gpucc.emulator.memory.NativeMemory;
import gpucc.runtime.abi.Constants;
import gpucc.runtime.queue.Work;
import java.lang.invoke.VarHandle;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/** The work by which a stream writes a word of memory, or waits for one. */
final class Words {
  private static final long POLL_NANOSECONDS = 50_000;

  private final DeviceMemory memory;
  private final Faults faults;

  Words(DeviceMemory memory, Faults faults) {
    this.memory = memory;
    this.faults = faults;
  }

  Work write(long address, int bytes, long value) {
    return Work.quick(
        "a write of a word",
        listener -> {
          tell(listener, Use.UPDATE, address, bytes);
          VarHandle.fullFence();
          if (bytes == 4) NativeMemory.putInt(address, (int) value);
          else NativeMemory.putLong(address, value);
        });
  }

  Work await(long address, int bytes, long value, int condition, long mask) {
    return new Work(
        "a wait for a word",
        Work.Kind.WAIT,
        List.of(),
        listener -> {
          while (faults.error() == null && !holds(read(address, bytes), value, condition, mask)) {
            LockSupport.parkNanos(POLL_NANOSECONDS);
          }
          tell(listener, Use.POLL, address, bytes);
        });
  }

  private static long read(long address, int bytes) {
    VarHandle.fullFence();
    return bytes == 4
        ? Integer.toUnsignedLong(NativeMemory.getInt(address))
        : NativeMemory.getLong(address);
  }

  private static boolean holds(long word, long value, int condition, long mask) {
    return switch (condition) {
      case Constants.HIP_STREAM_WAIT_VALUE_GTE -> Long.compareUnsigned(word & mask, value) >= 0;
      case Constants.HIP_STREAM_WAIT_VALUE_EQ -> (word & mask) == value;
      case Constants.HIP_STREAM_WAIT_VALUE_AND -> (word & mask & value) != 0;
      default -> (~(word | value) & mask) != 0;
    };
  }

  private void tell(AccessListener listener, Use use, long address, int bytes) {
    Allocation allocation = memory.find(address);
    if (allocation != null) listener.accessed(use, allocation, address, bytes);
  }
}
