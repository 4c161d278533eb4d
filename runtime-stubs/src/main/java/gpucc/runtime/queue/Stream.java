package gpucc.runtime.queue;

import org.jspecify.annotations.Nullable;

/** A sequence of operations. Its scheduler guards it. */
public final class Stream {
  /** Counts the streams that the program has made; 0 is the legacy stream. */
  final int number;

  /** Whether it and the legacy stream wait for each other. */
  final boolean blocking;

  @Nullable Operation last;
  int unfinished;

  Stream(int number, boolean blocking) {
    this.number = number;
    this.blocking = blocking;
  }

  @Override
  public String toString() {
    return number == 0 ? "the default stream" : "stream " + number;
  }
}
