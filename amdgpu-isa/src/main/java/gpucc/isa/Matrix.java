package gpucc.isa;

import java.util.Locale;

/**
 * The products {@code D = A * B + C} of a matrix instruction. The table spells them {@code f32 f16
 * f16 16x16x4x4 8 942:4}: the elements of D, A and B, then rows, columns, depth and any number of
 * blocks, then the passes, and what they change to from some family on.
 *
 * @param size the rows of A and the columns of B
 * @param depth the rows of B; a sparse A holds half as many columns
 * @param blocks how many products there are
 */
public record Matrix(
    Element result,
    Element a,
    Element b,
    int size,
    int depth,
    int blocks,
    int firstPasses,
    Family changesAt,
    int laterPasses) {
  /** The cycles of one pass. */
  public static final int PASS_CYCLES = 4;

  /** The kind of number in a matrix. */
  public enum Element {
    F64(64),
    F32(32),
    /** A float of which only 10 bits of the fraction count. */
    XF32(32),
    I32(32),
    F16(16),
    BF16(16),
    FP8(8),
    BF8(8),
    I8(8),
    /** Signed if the source's {@code neg} bit is set, as is the next. */
    IU8(8),
    IU4(4);

    private final int bits;

    Element(int bits) {
      this.bits = bits;
    }

    public int bits() {
      return bits;
    }
  }

  static Matrix parse(String text) {
    String[] words = text.toUpperCase(Locale.ROOT).split(" ", -1);
    String[] shape = words[3].split("X", -1);
    String[] later = (words.length > 5 ? words[5] : "803:".concat(words[4])).split(":", -1);
    return new Matrix(
        Element.valueOf(words[0]),
        Element.valueOf(words[1]),
        Element.valueOf(words[2]),
        Integer.parseInt(shape[0]),
        Integer.parseInt(shape[2]),
        shape.length > 3 ? Integer.parseInt(shape[3]) : 1,
        Integer.parseInt(words[4]),
        Family.valueOf("GFX".concat(later[0])),
        Integer.parseInt(later[1]));
  }

  /** How long the instruction takes its unit. */
  public int passes(Family family) {
    return family.compareTo(changesAt) >= 0 ? laterPasses : firstPasses;
  }

  /** What the CDNA manuals call DGEMM. */
  public boolean isDouble() {
    return a == Element.F64;
  }

  /** Whether an MFMA runs on the pipeline that the manuals call XDL. From gfx942 floats do not. */
  public boolean isXdl(Family family) {
    return !isDouble() && (a != Element.F32 || family.compareTo(Family.GFX942) < 0);
  }
}
