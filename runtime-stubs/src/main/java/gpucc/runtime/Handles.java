package gpucc.runtime;

import gpucc.runtime.abi.HipError;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/** The objects of one kind that native code holds by opaque pointers. None is ever used twice. */
final class Handles<T> {
  private static final int STEP = 16;

  /** All kinds share it, so that a handle of the wrong kind is refused. */
  private static final AtomicLong LAST = new AtomicLong(1L << 40);

  private final Map<Long, T> live = new ConcurrentHashMap<>();

  long add(T object) {
    long handle = LAST.addAndGet(STEP);
    live.put(handle, object);
    return handle;
  }

  T get(long handle) {
    T object = live.get(handle);
    if (object == null) throw new Refusal(HipError.INVALID_HANDLE);
    return object;
  }

  T remove(long handle) {
    T object = get(handle);
    live.remove(handle);
    return object;
  }
}
