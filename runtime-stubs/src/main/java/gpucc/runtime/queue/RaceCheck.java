package gpucc.runtime.queue;

import gpucc.emulator.DeviceFault;
import gpucc.emulator.memory.AccessListener;
import gpucc.emulator.memory.AccessListener.Use;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * Finds missing synchronisation, whatever order the work happened to run in. Each operation has a
 * vector clock of what the program has ordered before it. When one ends, its footprint is compared
 * with those of the ended operations that are not in that clock.
 *
 * <p>Two operations that poll each other's writes, or update one word atomically, order themselves
 * in ways that cannot be seen here, and are trusted. The host's threads count as one.
 */
final class RaceCheck {
  /** Old operations are forgotten beyond these, so that a long run takes bounded memory. */
  private static final int MOST_OPERATIONS = 1024;

  private static final int MOST_CHUNKS = 1 << 16;

  private record Uses(Use first, Use second) {}

  private static final List<Uses> TALK =
      List.of(
          new Uses(Use.POLL, Use.WRITE),
          new Uses(Use.POLL, Use.UPDATE),
          new Uses(Use.UPDATE, Use.UPDATE));

  private static final List<Uses> CONFLICTS =
      List.of(
          new Uses(Use.WRITE, Use.WRITE),
          new Uses(Use.WRITE, Use.READ),
          new Uses(Use.WRITE, Use.UPDATE),
          new Uses(Use.UPDATE, Use.READ));

  /** An operation, and those that it has talked to. */
  private record Trace(Operation operation, Footprint footprint, List<Operation> partners) {
    boolean isBefore(Clock clock) {
      return clock.contains(operation) || partners.stream().anyMatch(clock::contains);
    }

    boolean polls(Trace other) {
      return TALK.stream()
          .anyMatch(uses -> footprint.overlap(uses.first, other.footprint, uses.second) != null);
    }
  }

  private final HostWatches watches;
  private final Consumer<DeviceFault> onRace;
  private final Clock host = new Clock();
  private final Map<Operation, Footprint> running = new HashMap<>();
  private final ArrayDeque<Trace> ended = new ArrayDeque<>();
  private int unfinished;
  private int chunks;

  RaceCheck(HostWatches watches, Consumer<DeviceFault> onRace) {
    this.watches = watches;
    this.onRace = onRace;
  }

  synchronized void submitted(Operation operation, List<Operation> after) {
    operation.clock.addAll(host);
    for (Operation earlier : after) operation.clock.addAll(earlier.clock);
    operation.clock.add(operation);
    unfinished++;
    watches.watch(operation);
  }

  /** A kernel that writes to the host's memory may be telling it that it has started. */
  synchronized AccessListener started(Operation operation) {
    Work.Kind kind = operation.work.kind();
    if (kind == Work.Kind.CALLBACK) hostSaw(List.of(operation));
    Footprint footprint = new Footprint(kind == Work.Kind.KERNEL ? () -> signal(operation) : null);
    running.put(operation, footprint);
    return footprint;
  }

  private synchronized void signal(Operation kernel) {
    watches.release(kernel.clock, this::report);
  }

  synchronized void finished(Operation operation) {
    unfinished--;
    watches.renew(operation);
    Footprint footprint = running.remove(operation);
    if (footprint == null || footprint.size() == 0) return;
    Trace trace = new Trace(operation, footprint, new ArrayList<>());
    List<Trace> unordered = new ArrayList<>();
    for (Trace earlier : ended) {
      if (!earlier.isBefore(operation.clock)) unordered.add(earlier);
    }
    // What a partner follows, this operation may follow too.
    Clock trusted = new Clock();
    for (Trace earlier : unordered) {
      if (!trace.polls(earlier) && !earlier.polls(trace)) continue;
      trusted.addAll(earlier.operation.clock);
      earlier.partners.add(operation);
      trace.partners.add(earlier.operation);
    }
    for (Trace earlier : unordered) {
      if (trusted.contains(earlier.operation)) continue;
      if (reportConflict(earlier, trace) || reportConflict(trace, earlier)) break;
    }
    remember(trace);
  }

  private void remember(Trace trace) {
    ended.addLast(trace);
    chunks += trace.footprint.size();
    while (ended.size() > MOST_OPERATIONS || (chunks > MOST_CHUNKS && ended.size() > 1)) {
      chunks -= ended.removeFirst().footprint.size();
    }
  }

  private boolean reportConflict(Trace first, Trace second) {
    for (Uses uses : CONFLICTS) {
      Footprint.Overlap overlap =
          first.footprint.overlap(uses.first, second.footprint, uses.second);
      if (overlap == null) continue;
      report(
          "race between streams: nothing orders these uses of byte "
              + overlap.offset()
              + " of "
              + overlap.allocation().size()
              + " bytes of "
              + overlap.allocation().kind().description()
              + "\n  "
              + describe(first, uses.first)
              + "\n  "
              + describe(second, uses.second));
      return true;
    }
    return false;
  }

  private static String describe(Trace trace, Use use) {
    String verb =
        switch (use) {
          case READ, POLL -> "read";
          case WRITE -> "written";
          case UPDATE -> "atomically updated";
        };
    return verb + " by " + trace.operation;
  }

  synchronized void hostSaw(List<Operation> operations) {
    for (Operation operation : operations) host.addAll(operation.clock);
    watches.release(host, this::report);
    if (unfinished > 0) return;
    ended.removeIf(trace -> host.contains(trace.operation));
    chunks = ended.stream().mapToInt(trace -> trace.footprint.size()).sum();
  }

  private void report(String message) {
    onRace.accept(new DeviceFault(DeviceFault.Kind.RACE, message));
  }
}
