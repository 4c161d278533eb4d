package gpucc.runtime;

import gpucc.emulator.memory.AccessListener;
import gpucc.emulator.memory.AccessListener.Use;
import gpucc.emulator.memory.Allocation;
import gpucc.emulator.memory.DeviceMemory;
import gpucc.emulator.memory.NativeMemory;
import gpucc.emulator.memory.Pages;
import gpucc.runtime.abi.CopyCalls;
import gpucc.runtime.queue.Work;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Copies and fills of rows, whose bounds the native library has checked. */
final class Copies implements CopyCalls {
  /** One side of a transfer. Pageable memory has no allocation. */
  private record Rows(
      long address, long pitch, long width, long height, @Nullable Allocation allocation) {
    long row(long y) {
      return address + y * pitch;
    }

    void tell(AccessListener listener, Use use) {
      if (allocation == null || listener == AccessListener.NONE) return;
      for (long y = 0; y < height; y++) listener.accessed(use, allocation, row(y), width);
    }
  }

  private final DeviceMemory memory;
  private final Allocations allocations;
  private final Streams streams;

  Copies(DeviceMemory memory, Allocations allocations, Streams streams) {
    this.memory = memory;
    this.allocations = allocations;
    this.streams = streams;
  }

  private Rows rows(long address, long pitch, long width, long height) {
    return new Rows(address, pitch, width, height, memory.find(address));
  }

  @Override
  public void hipMemcpyAsync(long to, long from, long size, int kind, long stream) {
    hipMemcpy2DAsync(to, size, from, size, size, 1, kind, stream);
  }

  /** As on ROCm, a copy with pageable memory has finished when its call returns. */
  @Override
  public void hipMemcpy2DAsync(
      long to,
      long toPitch,
      long from,
      long fromPitch,
      long width,
      long height,
      int kind,
      long stream) {
    Rows target = rows(to, toPitch, width, height);
    Rows source = rows(from, fromPitch, width, height);
    List<Work.HostPages> owned = new ArrayList<>();
    addHostPages(owned, target, true);
    addHostPages(owned, source, false);
    Work work =
        new Work(
            "a copy of " + width * height + " bytes",
            Work.Kind.QUICK,
            owned,
            listener -> {
              if (streams.hasFaulted()) return;
              source.tell(listener, Use.READ);
              target.tell(listener, Use.WRITE);
              for (long y = 0; y < height; y++) {
                NativeMemory.copy(target.row(y), source.row(y), width);
              }
            });
    if (target.allocation() == null || source.allocation() == null) streams.run(stream, work);
    else streams.submit(stream, work);
  }

  /** Only pages that hold nothing else which the host could rightly use. */
  private void addHostPages(List<Work.HostPages> owned, Rows rows, boolean written) {
    Allocation allocation = rows.allocation();
    if (allocation == null || !allocation.kind().sharedWithHost() || rows.height() > 1) return;
    long end = rows.address() + rows.width();
    if (end == allocation.end() && allocations.owns(allocation)) end += Pages.SIZE - 1;
    long first = (rows.address() + Pages.SIZE - 1) & -Pages.SIZE;
    long last = end & -Pages.SIZE;
    if (first < last) owned.add(new Work.HostPages(first, last, written));
  }

  @Override
  public void hipMemset2DAsync(
      long to, long pitch, int value, long width, long height, long stream) {
    fill(rows(to, pitch, width, height), value, 1, stream);
  }

  @Override
  public void hipMemsetD8Async(long to, int value, long count, long stream) {
    fill(rows(to, 0, count, 1), value, 1, stream);
  }

  @Override
  public void hipMemsetD16Async(long to, int value, long count, long stream) {
    fill(rows(to, 0, 2 * count, 1), value, 2, stream);
  }

  @Override
  public void hipMemsetD32Async(long to, int value, long count, long stream) {
    fill(rows(to, 0, 4 * count, 1), value, 4, stream);
  }

  /** Repeats the low {@code unit} bytes of {@code value}. */
  private void fill(Rows rows, int value, int unit, long stream) {
    streams.submit(
        stream,
        Work.quick(
            "a fill of " + rows.width() * rows.height() + " bytes",
            listener -> {
              if (streams.hasFaulted()) return;
              rows.tell(listener, Use.WRITE);
              for (long y = 0; y < rows.height(); y++) {
                NativeMemory.fill(rows.row(y), rows.width(), unit, value);
              }
            }));
  }
}
