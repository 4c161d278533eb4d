package gpucc.runtime;

import gpucc.emulator.DeviceFault;
import gpucc.emulator.memory.AccessListener;
import gpucc.emulator.memory.AccessListener.Use;
import gpucc.emulator.memory.Allocation;
import gpucc.emulator.memory.DeviceMemory;
import gpucc.emulator.memory.NativeCall;
import gpucc.runtime.abi.HipError;
import gpucc.runtime.abi.RoutineCalls;
import gpucc.runtime.pointer.CharPointer;
import gpucc.runtime.pointer.LongPointer;
import gpucc.runtime.queue.Work;
import java.util.List;

/** The math libraries' routines. They are native code, and are checked as kernels are. */
final class Routines implements RoutineCalls {
  private record Run(String name, int device, AccessListener listener) {}

  private final DeviceMemory memory;
  private final Streams streams;
  private final Faults faults;
  private final Handles<Run> runs = new Handles<>();

  Routines(DeviceMemory memory, Streams streams, Faults faults) {
    this.memory = memory;
    this.streams = streams;
    this.faults = faults;
  }

  @Override
  public void gpuccRunRoutine(long stream, CharPointer name, long function, long data) {
    String routine = name.get();
    int device = Ordinals.current();
    streams.submit(
        stream,
        new Work(
            routine,
            Work.Kind.KERNEL,
            List.of(),
            listener -> {
              long run = runs.add(new Run(routine, device, listener));
              NativeCall.at(function, data, faults.error() == null ? run : 0);
              runs.remove(run);
            }));
  }

  /** The rows may lie in several mappings that follow one another. */
  @Override
  public void gpuccUse(
      long handle,
      CharPointer what,
      long start,
      long pitch,
      long width,
      long height,
      int writes,
      LongPointer open) {
    Run run = runs.get(handle);
    Use use = writes != 0 ? Use.WRITE : Use.READ;
    long end = start + (height - 1) * pitch + width;
    try {
      long at = start;
      do {
        Allocation part = memory.findFor(run.device(), at);
        if (part == null || (use == Use.WRITE && part.kind() == Allocation.Kind.READ_ONLY)) {
          throw outside(run, use, what.get(), end - start, at);
        }
        for (long y = 0; y < height && run.listener() != AccessListener.NONE; y++) {
          long from = Math.max(at, start + y * pitch);
          long to = Math.min(part.end(), start + y * pitch + width);
          if (from < to) run.listener().accessed(use, part, from, to - from);
        }
        if (run.listener() == AccessListener.NONE && part.kind() != Allocation.Kind.READ_ONLY) {
          open.set(part.address());
          new LongPointer(open.address() + Long.BYTES).set(part.end());
        }
        at = part.end();
      } while (at < end);
    } catch (DeviceFault fault) {
      faults.happened(fault);
      throw new Refusal(HipError.ILLEGAL_ADDRESS);
    }
  }

  @Override
  public void gpuccFault(long handle, CharPointer reason) {
    String message = runs.get(handle).name() + " " + reason.get();
    faults.happened(new DeviceFault(DeviceFault.Kind.ILLEGAL_ADDRESS, message));
    throw new Refusal(HipError.ILLEGAL_ADDRESS);
  }

  @Override
  public void gpuccTransform(long values, long outer, int length, long inner, int isInverse) {
    if (length > 1) Fourier.transform(values, outer, length, inner, isInverse != 0);
  }

  private DeviceFault outside(Run run, Use use, String what, long bytes, long address) {
    return new DeviceFault(
        DeviceFault.Kind.ILLEGAL_ADDRESS,
        "%s %s %s of %d bytes, and reaches 0x%x, %s"
            .formatted(
                run.name(),
                use == Use.WRITE ? "writes" : "reads",
                what,
                bytes,
                address,
                memory.explain(run.device(), address, 1)));
  }
}
