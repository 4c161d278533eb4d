package gpucc.backend.matrix;

import gpucc.isa.Generation;
import gpucc.isa.Target;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/**
 * How a target's matrix unit wants a {@link Pair} of tiles.
 *
 * <p>NVIDIA gives each row four lanes. AMD gives each of 16 rows one lane in every 16, so a row's
 * four words lie in two registers of two lanes in a wave of 32. In a wave of 64 they lie in four
 * lanes, and each warp's pair has a register of its own.
 *
 * <p>The unit computes the transposed product, whose lanes are again rows. The rows are so ordered
 * that as B's they put D's columns where A has its words, and so one layout serves for all.
 *
 * @param first what the first register of the layout holds
 * @param factors the registers of a factor, which gfx11 wants whole in each half of the wave
 */
record Layout(Pick first, Pick second, List<Pick> factors, Pick upper, Pick lower) {
  private static final int LOWER_TILE = 3;

  static Layout of(Target target) {
    int size = target.waveSize();
    boolean repeats = target.generation() == Generation.GFX11;
    // Which bit of the row each of a lane's low four bits is.
    int[] rowBits = repeats ? new int[] {2, 0, 3, 1} : new int[] {0, 3, 1, 2};
    IntUnaryOperator row =
        lane -> IntStream.range(0, 4).map(bit -> (lane >> bit & 1) << rowBits[bit]).sum();
    java.util.function.Function<IntUnaryOperator, Pick> inRow =
        offset ->
            Pick.of(
                size,
                lane -> row.applyAsInt(lane) >> LOWER_TILE,
                lane -> row.applyAsInt(lane) % 8 * 4 + offset.applyAsInt(lane));
    boolean hasTwoWarps = size > LaneTables.WARP;
    Pick first = inRow.apply(lane -> hasTwoWarps ? lane / 16 : lane / 16 * 2);
    Pick second =
        inRow.apply(lane -> hasTwoWarps ? lane / 16 + LaneTables.WARP : lane / 16 * 2 + 1);
    List<Pick> factors =
        repeats
            ? IntStream.range(0, 4).mapToObj(word -> inRow.apply(_ -> word)).toList()
            : List.of(first, second);
    return new Layout(
        first, second, factors, Pick.inverse(first, second, 0), Pick.inverse(first, second, 1));
  }

  boolean spansWarps() {
    return first.size() > LaneTables.WARP;
  }

  List<Pick> registers() {
    return List.of(first, second);
  }
}
