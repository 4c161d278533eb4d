package gpucc.emulator.matrix;

import gpucc.emulator.lanes.Numbers;
import gpucc.emulator.lanes.SmallFloat;
import gpucc.emulator.wave.Wave;
import gpucc.isa.Family;
import gpucc.isa.Feature;
import gpucc.isa.Format;
import gpucc.isa.Generation;
import gpucc.isa.Instruction;
import gpucc.isa.Matrix;
import gpucc.isa.Modifiers;
import gpucc.isa.Register;
import gpucc.isa.Target;
import java.util.Arrays;

/**
 * Reads A or B out of its registers, as one line of numbers for each row of A or column of B.
 * Consecutive lanes hold consecutive lines, block after block; further lanes hold the lines' next
 * parts. A and B are laid out alike, so the order within a line does not matter.
 */
final class Factor {
  private static final int XF32_BITS = 0xffffe000;
  private static final double SMALLEST_NORMAL_HALF = 0x1p-14;

  private final Matrix.Element element;
  private final int register;
  private final int words;
  private final int perWord;
  private final int depth;

  /** For each lane's part: where it goes, and the lane that it is taken from. */
  private final int[] starts;

  private final int[] lanes;

  /** gfx11 wants the lines in each 16 lanes of the wave. */
  private final boolean repeated;

  /** The sign bits to flip in each word. */
  private final int flipped;

  private final boolean negated;
  private final double smallestNormal;

  /** The value of each code of at most 8 bits. */
  private final double[] codes;

  Factor(Instruction instruction, int index, Target target) {
    Matrix matrix = instruction.opcode().matrix();
    Modifiers modifiers = instruction.modifiers();
    boolean sparse = instruction.opcode().signature().accumulates();
    element = index == 0 ? matrix.a() : matrix.b();
    register = Wave.indexOf(instruction.source(index));
    words = ((Register) instruction.source(index)).count();
    perWord = Math.max(1, 32 / element.bits());
    depth = matrix.depth();
    int lines = matrix.size() * matrix.blocks();
    int span = words * 32 / element.bits() * (sparse && index == 0 ? 2 : 1);
    starts = new int[lines * depth / span];
    lanes = new int[starts.length];
    repeated = target.generation() == Generation.GFX11;
    boolean permutes =
        instruction.opcode().format() == Format.MFMA && !sparse && !matrix.isDouble();
    for (int lane = 0; lane < starts.length; lane++) {
      starts[lane] = lane % lines * depth + lane / lines * span;
      lanes[lane] = permutes ? Layout.factorLane(instruction, index, lane) : lane;
    }
    boolean low = (modifiers.neg() >> index & 1) != 0;
    boolean high = (modifiers.negHigh() >> index & 1) != 0;
    flipped = element.bits() != 16 ? 0 : (low ? 0x8000 : 0) | (high ? 0x80000000 : 0);
    negated = Layout.negates(instruction, index, target);
    boolean flushes = element.bits() == 16 && target.has(Feature.MATRICES_FLUSH_DENORMALS);
    smallestNormal =
        !flushes ? 0 : element == Matrix.Element.F16 ? SMALLEST_NORMAL_HALF : Float.MIN_NORMAL;
    codes = new double[element.bits() <= 8 ? 1 << element.bits() : 0];
    Arrays.setAll(codes, code -> small(code, low, target.family()));
  }

  private double small(int code, boolean signed, Family family) {
    int unused = 32 - element.bits();
    return switch (element) {
      case FP8, BF8 -> SmallFloat.of(element == Matrix.Element.FP8, family).decode(code);
      default -> signed || element == Matrix.Element.I8 ? code << unused >> unused : code;
    };
  }

  /** Whether denormal results become zero too. */
  boolean flushes() {
    return smallestNormal != 0;
  }

  /** A sparse A fills only the first half of each lane's part. */
  void read(Wave wave, double[] into) {
    if (element == Matrix.Element.F64) {
      for (int i = 0; i < starts.length; i++) {
        double value = Numbers.f64(Wave.join(wave.vgprs[register][i], wave.vgprs[register + 1][i]));
        into[starts[i]] = negated ? -value : value;
      }
      return;
    }
    for (int word = 0; word < words; word++) {
      int[] row = wave.vgprs[register + word];
      unpack(row, into, word * perWord);
      for (int i = starts.length; repeated && i < row.length; i++) {
        int first = i % starts.length;
        if (row[i] != row[first]) into[starts[first] + word * perWord] = Double.NaN;
      }
    }
    for (int i = 0; flushes() && i < starts.length * words * perWord; i++) {
      if (Math.abs(into[i]) < smallestNormal) into[i] *= 0;
    }
  }

  private void unpack(int[] row, double[] into, int offset) {
    int bits = element.bits();
    if (element == Matrix.Element.F16) {
      for (int i = 0; i < starts.length; i++) {
        int word = row[lanes[i]] ^ flipped;
        into[starts[i] + offset] = Numbers.f16(word);
        into[starts[i] + offset + 1] = Numbers.f16(word >> 16);
      }
    } else if (element == Matrix.Element.BF16) {
      for (int i = 0; i < starts.length; i++) {
        int word = row[lanes[i]] ^ flipped;
        into[starts[i] + offset] = Numbers.f32(word << 16);
        into[starts[i] + offset + 1] = Numbers.f32(word & 0xffff0000);
      }
    } else if (bits == 32) {
      int kept = element == Matrix.Element.XF32 ? XF32_BITS : -1;
      for (int i = 0; i < starts.length; i++) {
        into[starts[i] + offset] = Numbers.f32(row[lanes[i]] & kept);
      }
    } else {
      for (int i = 0; i < starts.length; i++) {
        int word = row[lanes[i]];
        for (int n = 0; n < perWord; n++) {
          into[starts[i] + offset + n] = codes[word >>> (n * bits) & (codes.length - 1)];
        }
      }
    }
  }

  /** Moves each pair of a sparse A to the two of four places that the lane's indices name. */
  void spread(int[] indices, int set, double[] numbers) {
    int items = words * perWord;
    for (int lane = 0; lane < starts.length; lane++) {
      int picks = indices[lane] >>> (set * 2 * items);
      for (int pair = items / 2 - 1; pair >= 0; pair--) {
        double first = numbers[starts[lane] + 2 * pair];
        double second = numbers[starts[lane] + 2 * pair + 1];
        int group = starts[lane] + 4 * pair;
        Arrays.fill(numbers, group, group + 4, 0);
        int firstPlace = picks >> (4 * pair) & 3;
        int secondPlace = picks >> (4 * pair + 2) & 3;
        numbers[group + firstPlace] = first;
        boolean isValid = firstPlace < secondPlace || (first == 0 && second == 0);
        numbers[group + secondPlace] = isValid ? second : Double.NaN;
      }
    }
  }
}
