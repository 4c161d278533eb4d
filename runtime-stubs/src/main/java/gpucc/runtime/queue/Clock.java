package gpucc.runtime.queue;

import java.util.HashMap;
import java.util.Map;

/** A vector clock: a set of operations, as the last one of each stream that is in it. */
final class Clock {
  private final Map<Stream, Long> last = new HashMap<>();

  void add(Operation operation) {
    last.merge(operation.stream, operation.number, Math::max);
  }

  void addAll(Clock other) {
    other.last.forEach((stream, number) -> last.merge(stream, number, Math::max));
  }

  boolean contains(Operation operation) {
    return last.getOrDefault(operation.stream, 0L) >= operation.number;
  }
}
