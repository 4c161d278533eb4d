package gpucc.runtime;

import gpucc.emulator.memory.DeviceMemory;
import gpucc.emulator.memory.NativeCall;
import gpucc.runtime.abi.Constants;
import gpucc.runtime.abi.HipError;
import gpucc.runtime.abi.StreamCalls;
import gpucc.runtime.abi.Watch;
import gpucc.runtime.pointer.FloatPointer;
import gpucc.runtime.pointer.LongPointer;
import gpucc.runtime.queue.Operation;
import gpucc.runtime.queue.Scheduler;
import gpucc.runtime.queue.Stream;
import gpucc.runtime.queue.Work;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The calls about streams and events. An event is the last operation that recorded it. */
final class Streams implements StreamCalls {
  private static final Work MARKER = Work.quick("an event", _ -> {});

  private static final class Event {
    volatile @Nullable Operation marker;
  }

  private final Scheduler scheduler;
  private final Faults faults;
  private final Words words;
  private final Handles<Stream> streams = new Handles<>();
  private final Handles<Event> events = new Handles<>();

  Streams(Scheduler scheduler, Faults faults, DeviceMemory memory) {
    this.words = new Words(memory, faults);
    this.scheduler = scheduler;
    this.faults = faults;
  }

  private Stream stream(long handle) {
    return handle == 0 ? scheduler.legacy(Ordinals.current()) : streams.get(handle);
  }

  void submit(long stream, Work work) {
    scheduler.submit(stream(stream), work, null);
  }

  /** Returns when the work is done. The race check takes that for luck, as CUDA's rules do. */
  void run(long stream, Work work) {
    scheduler.awaitUnseen(scheduler.submit(stream(stream), work, null));
    faults.requireNone();
  }

  boolean hasFaulted() {
    return faults.error() != null;
  }

  @Override
  public void gpuccUseWatches(Watch table, int count) {
    scheduler.checkRaces(table, count);
  }

  /** Every stream with work has a thread, so priorities have nothing to decide. */
  @Override
  public void hipStreamCreateWithPriority(LongPointer stream, int flags, int priority) {
    boolean blocking = (flags & Constants.HIP_STREAM_NON_BLOCKING) == 0;
    stream.set(streams.add(scheduler.newStream(Ordinals.current(), blocking)));
  }

  /** Its work goes on. */
  @Override
  public void hipStreamDestroy(long stream) {
    streams.remove(stream);
  }

  @Override
  public void hipDeviceSynchronize() {
    await(scheduler.allWork(Ordinals.current()));
  }

  @Override
  public void hipStreamSynchronize(long stream) {
    await(scheduler.workOf(stream(stream)));
  }

  @Override
  public void hipStreamQuery(long stream) {
    query(scheduler.workOf(stream(stream)));
  }

  private void await(List<Operation> operations) {
    scheduler.await(operations);
    faults.requireNone();
  }

  private void query(List<Operation> operations) {
    boolean done = scheduler.poll(operations);
    faults.requireNone();
    Refusal.unless(done, HipError.NOT_READY);
  }

  @Override
  public void hipStreamAddCallback(long stream, long callback, long data, int flags) {
    submit(
        stream,
        Work.callback(
            _ -> {
              HipError error = faults.error();
              NativeCall.at(callback, stream, error == null ? 0 : error.code, data);
            }));
  }

  @Override
  public void hipStreamWaitValue32(long stream, long pointer, int value, int flags, int mask) {
    submit(
        stream,
        words.await(
            pointer, 4, Integer.toUnsignedLong(value), flags, Integer.toUnsignedLong(mask)));
  }

  @Override
  public void hipStreamWaitValue64(long stream, long pointer, long value, int flags, long mask) {
    submit(stream, words.await(pointer, 8, value, flags, mask));
  }

  @Override
  public void hipStreamWriteValue32(long stream, long pointer, int value, int flags) {
    submit(stream, words.write(pointer, 4, value));
  }

  @Override
  public void hipStreamWriteValue64(long stream, long pointer, long value, int flags) {
    submit(stream, words.write(pointer, 8, value));
  }

  @Override
  public void hipEventCreateWithFlags(LongPointer event, int flags) {
    event.set(events.add(new Event()));
  }

  @Override
  public void hipEventDestroy(long event) {
    events.remove(event);
  }

  @Override
  public void hipEventRecord(long event, long stream) {
    events.get(event).marker = scheduler.submit(stream(stream), MARKER, null);
  }

  @Override
  public void hipStreamWaitEvent(long stream, long event, int flags) {
    scheduler.submit(stream(stream), MARKER, events.get(event).marker);
  }

  private List<Operation> markerOf(long event) {
    Operation marker = events.get(event).marker;
    return marker == null ? List.of() : List.of(marker);
  }

  @Override
  public void hipEventQuery(long event) {
    query(markerOf(event));
  }

  @Override
  public void hipEventSynchronize(long event) {
    await(markerOf(event));
  }

  /** The native library has checked that both were recorded. */
  @Override
  public void hipEventElapsedTime(FloatPointer milliseconds, long start, long stop) {
    Operation first = markerOf(start).getFirst();
    Operation last = markerOf(stop).getFirst();
    query(List.of(first, last));
    milliseconds.set((float) ((last.endNanoseconds() - first.endNanoseconds()) / 1e6));
  }
}
