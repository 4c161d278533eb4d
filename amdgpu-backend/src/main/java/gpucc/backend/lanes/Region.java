package gpucc.backend.lanes;

import gpucc.backend.flow.BlockOrder;
import gpucc.backend.lanes.Convergence.Hazard;
import gpucc.ir.Block;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * A part of a kernel in which lanes may need program counters of their own: the blocks strictly
 * between two, in their order. Lanes enter it only from the end of the first and leave it only for
 * the last, where they can safely wait for each other, since no event that a lane inside may need
 * is ahead of them.
 *
 * @param end may be the number of blocks, in a kernel that never ends
 * @param events what the hazards inside wait for
 */
record Region(int start, int end, long events) {
  /** The smallest regions around a kernel's hazards, in order. */
  static List<Region> around(Convergence convergence) {
    List<Hazard> hazards = new ArrayList<>(convergence.hazards());
    hazards.sort(Comparator.comparingInt(Hazard::block));
    List<Region> regions = new ArrayList<>();
    for (Hazard hazard : hazards) {
      Region region = new Region(hazard.block(), hazard.last() + 1, hazard.events());
      if (!regions.isEmpty() && regions.getLast().covers(region)) continue;
      region = region.closed(convergence);
      while (!regions.isEmpty() && regions.getLast().end > region.start) {
        region = region.with(regions.removeLast()).closed(convergence);
      }
      regions.add(region);
    }
    return regions;
  }

  private boolean covers(Region other) {
    return other.start < end && (other.events & ~events) == 0;
  }

  private Region with(Region other) {
    return new Region(
        Math.min(start, other.start), Math.max(end, other.end), events | other.events);
  }

  /** Grows at both ends until no edge crosses its bounds, and lanes can wait at its end. */
  private Region closed(Convergence convergence) {
    Growth growth = new Growth(convergence.order, start, end);
    int last = convergence.order.blocks().size() - 1;
    for (growth.close(); growth.end < last && !mayWaitAt(growth.end, convergence); growth.close()) {
      growth.end++;
    }
    return new Region(growth.start, growth.end, events);
  }

  private boolean mayWaitAt(int block, Convergence convergence) {
    return (events & Events.EXIT) == 0
        && (convergence.comparable(events) & convergence.ahead(block)) == 0;
  }

  /** An interval of blocks that takes in the other end of each edge, looking at each block once. */
  private static final class Growth {
    final BlockOrder order;
    int start;
    int end;
    int lowestSeen;
    int highestSeen;

    Growth(BlockOrder order, int start, int end) {
      this.order = order;
      this.start = start;
      this.end = end;
      lowestSeen = start;
      highestSeen = start;
      takeSuccessors(start);
    }

    void close() {
      while (lowestSeen > start || highestSeen < end - 1) {
        if (lowestSeen > start) {
          takePredecessors(lowestSeen--);
          takeSuccessors(lowestSeen);
        } else {
          takePredecessors(++highestSeen);
          takeSuccessors(highestSeen);
        }
      }
    }

    private void takePredecessors(int block) {
      for (Block source : order.blocks().get(block).predecessors()) {
        start = Math.min(start, source.id());
        end = Math.max(end, source.id() + 1);
      }
    }

    private void takeSuccessors(int block) {
      for (Block target : order.blocks().get(block).successors()) {
        if (target.id() <= block) start = Math.min(start, order.dominator(target.id()));
        end = Math.max(end, target.id());
      }
    }
  }
}
