package gpucc.runtime;

import java.util.HashMap;
import java.util.Map;

/** The objects of one kind that the program holds by opaque pointers. None is ever used twice. */
final class Handles<T> {
  /** Each kind has its own range of values, so that a handle of the wrong kind is refused. */
  enum Kind {
    STREAM,
    EVENT,
    GRAPH,
    NODE,
    EXECUTABLE,
    MODULE,
    FUNCTION,
    POOL;

    long first() {
      return (ordinal() + 1L) << 40;
    }
  }

  private final Map<Long, T> live = new HashMap<>();
  private long next;

  Handles(Kind kind) {
    next = kind.first();
  }

  long add(T object) {
    next += 16;
    live.put(next, object);
    return next;
  }

  T get(long handle) {
    T object = live.get(handle);
    if (object == null) throw HipError.INVALID_HANDLE.failure();
    return object;
  }

  T remove(long handle) {
    T object = get(handle);
    live.remove(handle);
    return object;
  }
}
