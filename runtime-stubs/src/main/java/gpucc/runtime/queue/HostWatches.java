package gpucc.runtime.queue;

import gpucc.emulator.memory.Pages;
import gpucc.runtime.abi.Watch;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * Protects the host's pages that a copy owns, from its submission until the host has waited for it.
 * The native library's signal handler notes a touch in the table, and lifts the protection. It also
 * lifts it for the copy itself.
 */
final class HostWatches {
  private record Active(Operation operation, Work.HostPages pages, Watch entry) {
    boolean overlaps(Active other) {
      return pages.start() < other.pages.end() && other.pages.start() < pages.end();
    }

    void protect(int protection) {
      Pages.protect(pages.start(), pages.end() - pages.start(), protection);
    }
  }

  private final ArrayDeque<Watch> free = new ArrayDeque<>();
  private final List<Active> active = new ArrayList<>();

  HostWatches(Watch table, int count) {
    for (long i = 0; i < count; i++) free.add(new Watch(table.address() + i * Watch.BYTES));
  }

  /** Copies beyond the table's size go unwatched. */
  void watch(Operation operation) {
    for (Work.HostPages pages : operation.work.hostPages()) {
      Watch entry = free.poll();
      if (entry == null) return;
      entry.setTouched(0);
      entry.setStart(pages.start());
      entry.setEnd(pages.end());
      active.add(new Active(operation, pages, entry));
      protectAround(active.getLast());
    }
  }

  void renew(Operation operation) {
    for (Active watch : active) {
      if (watch.operation == operation) protectAround(watch);
    }
  }

  /** Ends the watches of the operations in a clock, and reports any watch that was touched. */
  void release(Clock seen, Consumer<String> report) {
    for (Active watch : List.copyOf(active)) {
      long touched = watch.entry.touched();
      if (touched != 0) report.accept(describe(watch, touched));
      if (touched == 0 && !seen.contains(watch.operation)) continue;
      active.remove(watch);
      watch.protect(Pages.READ_AND_WRITE);
      watch.entry.setEnd(0);
      free.add(watch.entry);
      protectAround(watch);
    }
  }

  /** Where watches overlap, that of a target is the stricter. */
  private void protectAround(Active changed) {
    for (Active watch : active) {
      if (watch.overlaps(changed) && !watch.pages.written()) watch.protect(Pages.READ_ONLY);
    }
    for (Active watch : active) {
      if (watch.overlaps(changed) && watch.pages.written()) watch.protect(Pages.NO_ACCESS);
    }
  }

  private static String describe(Active watch, long address) {
    return "race with the host: it "
        + (watch.pages.written() ? "touched the target" : "wrote to the source")
        + " of "
        + watch.operation
        + ", at 0x"
        + Long.toHexString(address)
        + ", before it had waited for that copy";
  }
}
