package gpucc.runtime.queue;

import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A sequence of operations. Its scheduler guards it. */
public final class Stream {
  /** Counts the streams that the program has made; 0 is the legacy stream. */
  final int number;

  /** Whether it and the legacy stream wait for each other. */
  final boolean blocking;

  final int device;

  /** Of a legacy stream: the blocking streams that have been given work since it last was. */
  final Set<Stream> ahead = new LinkedHashSet<>();

  @Nullable Operation last;
  int unfinished;

  Stream(int number, int device, boolean blocking) {
    this.device = device;
    this.number = number;
    this.blocking = blocking;
  }

  @Override
  public String toString() {
    return number == 0 ? "the default stream" : "stream " + number;
  }
}
