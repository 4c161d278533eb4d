package gpucc.backend.matrix;

import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * For each lane of a wave, the word of a {@link Pair} that it wants: which tile, and which lane.
 */
final class Pick {
  private static final int LANES = 64;

  private final int[] sources;
  private final int hash;

  /** The bits that any source has, and those that all have. */
  private int some;

  private int all = -1;
  private @Nullable Pick ofOneTile;

  private Pick(int[] sources) {
    this.sources = sources;
    hash = Arrays.hashCode(sources);
    for (int source : sources) {
      some |= source;
      all &= source;
    }
  }

  static Pick of(int waveSize, IntUnaryOperator tile, IntUnaryOperator from) {
    int[] sources = new int[waveSize];
    Arrays.setAll(sources, lane -> tile.applyAsInt(lane) * LANES + from.applyAsInt(lane));
    return new Pick(sources);
  }

  int size() {
    return sources.length;
  }

  /** 0 for the upper tile and 1 for the lower. */
  int tile(int lane) {
    return sources[lane] / LANES;
  }

  int from(int lane) {
    return sources[lane] % LANES;
  }

  boolean movesNothing() {
    for (int lane = 0; lane < sources.length; lane++) {
      if (from(lane) != lane) return false;
    }
    return true;
  }

  boolean isFromOneTile() {
    return some / LANES == all / LANES;
  }

  /** The bits that are set in the number of any lane that is read. */
  int bitsOfLanes() {
    return some % LANES;
  }

  /** How many lanes want each word. */
  int copies() {
    return (int) Arrays.stream(sources).filter(source -> source == sources[0]).count();
  }

  /** The same from a pair whose tiles are one. */
  Pick ofOneTile() {
    if (ofOneTile == null) ofOneTile = some < LANES ? this : of(size(), _ -> 0, this::from);
    return ofOneTile;
  }

  /** The same from the inputs of a pair, if its tiles were themselves picked as these say. */
  Pick through(Pick upper, Pick lower) {
    int[] earlier = new int[size()];
    Arrays.setAll(earlier, lane -> (tile(lane) == 0 ? upper : lower).sources[from(lane)]);
    return new Pick(earlier);
  }

  /** What gets a tile back from two picks that have taken each word once. */
  static Pick inverse(Pick first, Pick second, int tile) {
    int[] sources = new int[first.size()];
    for (int lane = 0; lane < sources.length; lane++) {
      if (first.tile(lane) == tile) sources[first.from(lane)] = lane;
      if (second.tile(lane) == tile) sources[second.from(lane)] = LANES + lane;
    }
    return new Pick(sources);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Pick that && Arrays.equals(sources, that.sources);
  }

  @Override
  public int hashCode() {
    return hash;
  }
}
