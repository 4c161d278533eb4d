package gpucc.runtime;

import java.util.HashMap;
import java.util.Map;

/** The objects of one kind that the program holds by opaque pointers. None is ever used twice. */
final class Handles<T> {
  private final Map<Long, T> live = new HashMap<>();
  private long next;

  /** Each kind has its own range of values, so that a handle of the wrong kind is refused. */
  Handles(int kind) {
    next = (long) kind << 40;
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
