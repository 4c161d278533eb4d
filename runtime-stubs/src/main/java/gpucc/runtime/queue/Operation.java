package gpucc.runtime.queue;

import java.util.ArrayList;
import java.util.List;

/** Work that has been given to a stream. Its scheduler guards it. */
public final class Operation {
  final Stream stream;
  final Work work;

  /** Its place in the stream, from 1. */
  final long number;

  final long submitNanoseconds = System.nanoTime();
  final List<Operation> followers = new ArrayList<>(1);

  /** All that is sure to be done when this is, itself included. Empty unless races are checked. */
  final Clock clock = new Clock();

  int unfinishedDependencies;
  boolean done;
  boolean awaited;
  long endNanoseconds;

  Operation(Stream stream, Work work, long number) {
    this.stream = stream;
    this.work = work;
    this.number = number;
  }

  public long endNanoseconds() {
    return endNanoseconds;
  }

  @Override
  public String toString() {
    return work.name() + " in " + stream;
  }
}
