package gpucc.runtime;

import gpucc.emulator.memory.NativeMemory;
import org.jspecify.annotations.Nullable;

/**
 * Streams and events. Work runs when it is submitted, which is one of the orders that streams
 * allow. A stream that is being captured appends it to a graph instead.
 */
final class Streams {
  private static final int LAST_BUILT_IN_STREAM = 2;
  private static final int EVENT_DISABLE_TIMING = 2;

  private static final class Stream {
    final int flags;
    final int priority;
    @Nullable Graph graph;

    Stream(int flags, int priority) {
      this.flags = flags;
      this.priority = priority;
    }

    @Nullable Graph capture() {
      return graph != null && graph.capturing ? graph : null;
    }
  }

  private static final class Event {
    final boolean timed;
    boolean recorded;
    long nanoseconds;

    /** A stream that waits for an event of a capture joins that capture. */
    @Nullable Graph graph;

    Event(int flags) {
      timed = (flags & EVENT_DISABLE_TIMING) == 0;
    }
  }

  private final Stream defaultStream = new Stream(0, 0);
  private final Handles<Stream> streams = new Handles<>(Handles.Kind.STREAM);
  private final Handles<Event> events = new Handles<>(Handles.Kind.EVENT);

  void submit(long stream, Runnable work) {
    Graph capture = stream(stream).capture();
    if (capture == null) work.run();
    else capture.append(work);
  }

  boolean isCapturing(long stream) {
    return stream(stream).capture() != null;
  }

  boolean handle(String function, Arguments a) {
    switch (function) {
      case "hipDeviceSynchronize" -> {}
      case "hipStreamCreate" -> a.setWord(0, streams.add(new Stream(0, 0)));
      case "hipStreamCreateWithFlags" -> a.setWord(0, streams.add(new Stream(a.integer(1), 0)));
      case "hipStreamCreateWithPriority" ->
          a.setWord(0, streams.add(new Stream(a.integer(1), Math.clamp(a.integer(2), -1, 1))));
      case "hipStreamGetFlags" -> a.setInteger(1, stream(a.word(0)).flags);
      case "hipStreamGetPriority" -> a.setInteger(1, stream(a.word(0)).priority);
      case "hipStreamDestroy" -> streams.remove(a.word(0));
      case "hipLaunchHostFunc" -> {
        // Outside a capture, the native library makes the call on the program's own thread.
        HostCall call = new HostCall(a.word(1), a.word(2));
        if (isCapturing(a.word(0))) submit(a.word(0), call);
      }
      case "hipStreamQuery", "hipStreamSynchronize", "hipStreamAddCallback" ->
          HipError.CAPTURE_UNSUPPORTED.unless(!isCapturing(a.word(0)));
      case "hipStreamWaitEvent" -> await(stream(a.word(0)), events.get(a.word(1)));
      case "hipEventCreate" -> a.setWord(0, events.add(new Event(0)));
      case "hipEventCreateWithFlags" -> a.setWord(0, events.add(new Event(a.integer(1))));
      case "hipEventRecord" -> record(events.get(a.word(0)), stream(a.word(1)));
      case "hipEventQuery", "hipEventSynchronize" -> events.get(a.word(0));
      case "hipEventElapsedTime" ->
          NativeMemory.putInt(
              a.pointer(0),
              Float.floatToRawIntBits(elapsed(events.get(a.word(1)), events.get(a.word(2)))));
      case "hipEventDestroy" -> events.remove(a.word(0));
      case "hipStreamBeginCapture" -> beginCapture(a.word(0));
      case "hipStreamIsCapturing" -> a.setInteger(1, isCapturing(a.word(0)) ? 1 : 0);
      default -> {
        return false;
      }
    }
    return true;
  }

  private Stream stream(long handle) {
    return handle >= 0 && handle <= LAST_BUILT_IN_STREAM ? defaultStream : streams.get(handle);
  }

  private static void record(Event event, Stream stream) {
    event.graph = stream.capture();
    event.recorded = event.graph == null;
    event.nanoseconds = System.nanoTime();
  }

  private static void await(Stream stream, Event event) {
    if (event.graph != null && event.graph.capturing) stream.graph = event.graph;
  }

  private static float elapsed(Event start, Event stop) {
    HipError.INVALID_HANDLE.unless(start.timed && start.recorded && stop.timed && stop.recorded);
    return (float) ((stop.nanoseconds - start.nanoseconds) / 1e6);
  }

  private void beginCapture(long handle) {
    HipError.CAPTURE_UNSUPPORTED.unless(handle != 0);
    HipError.ILLEGAL_STATE.unless(!isCapturing(handle));
    Graph graph = new Graph();
    graph.capturing = true;
    stream(handle).graph = graph;
  }

  Graph endCapture(long stream) {
    Graph graph = stream(stream).capture();
    if (graph == null) throw HipError.ILLEGAL_STATE.failure();
    graph.capturing = false;
    return graph;
  }
}
