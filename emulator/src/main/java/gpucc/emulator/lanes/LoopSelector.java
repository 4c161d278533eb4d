package gpucc.emulator.lanes;

import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Picks the loops for one operation. All operations start on one shared {@link LaneLoops}, which
 * makes a virtual call for each lane but is compiled only once. An operation that proves hot gets a
 * copy of that class to itself, where the JIT sees one receiver, inlines it and vectorises the
 * loop.
 */
public final class LoopSelector {
  /** About where the time saved pays for compiling the copy. */
  private static final int HOT = 8000;

  private static final Loops SHARED = new LaneLoops();
  private static final ConcurrentHashMap<Class<?>, LoopSelector> BY_OPERATION =
      new ConcurrentHashMap<>();

  // Threads race on these, which at worst delays the copy or makes two.
  private Loops loops = SHARED;
  private int usesUntilHot = HOT;

  private LoopSelector() {}

  public static LoopSelector of(Object operation) {
    LoopSelector fresh = new LoopSelector();
    LoopSelector known = BY_OPERATION.putIfAbsent(operation.getClass(), fresh);
    return known == null ? fresh : known;
  }

  public Loops loops() {
    if (usesUntilHot > 0 && --usesUntilHot == 0) loops = copy();
    return loops;
  }

  private static Loops copy() {
    try (InputStream bytes =
        Objects.requireNonNull(LaneLoops.class.getResourceAsStream("LaneLoops.class"))) {
      Class<?> copy =
          MethodHandles.lookup().defineHiddenClass(bytes.readAllBytes(), true).lookupClass();
      return copy.asSubclass(Loops.class).getDeclaredConstructor().newInstance();
    } catch (IOException | ReflectiveOperationException e) {
      throw new IllegalStateException("cannot copy the lane loops", e);
    }
  }
}
