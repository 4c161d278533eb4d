package gpucc.emulator.matrix;

import gpucc.emulator.lanes.Numbers;
import gpucc.emulator.wave.Wave;
import gpucc.isa.InlineConstants;
import gpucc.isa.Instruction;
import gpucc.isa.Matrix;
import gpucc.isa.Modifiers;
import gpucc.isa.Operand;
import gpucc.isa.OperandType;
import gpucc.isa.Register;
import gpucc.isa.Target;
import java.util.Arrays;

/** Reads C out of its registers and writes D into its own, in all lanes. */
final class Sums {
  private static final int NO_REGISTER = -1;

  /** What an integer result is when a factor was not valid. */
  private static final int GARBAGE = 0x7ff8dead;

  private final Matrix.Element element;
  private final int[] elements;
  private final int lanes;
  private final int addend;
  private final double constant;
  private final int result;

  /** Two where halves are packed. gfx11 uses only one half of each register. */
  private final int itemsInRegister;

  private final int firstShift;
  private final boolean absolute;
  private final boolean negated;
  private final boolean saturates;
  private final boolean flushes;

  Sums(Instruction instruction, Target target, boolean flushes) {
    Modifiers modifiers = instruction.modifiers();
    this.flushes = flushes;
    element = instruction.opcode().matrix().result();
    elements = Layout.ofSums(instruction, target);
    lanes = target.waveSize();
    result = Wave.indexOf(instruction.result(0));
    itemsInRegister =
        Math.max(1, elements.length / lanes / ((Register) instruction.result(0)).count());
    firstShift = 16 * (modifiers.opSel() >> 2);
    absolute = (modifiers.negHigh() & 4) != 0;
    negated = (modifiers.neg() & 4) != 0 || Layout.negates(instruction, 2, target);
    saturates = modifiers.clamp();
    if (instruction.addend() instanceof Operand.Constant(long bits)) {
      addend = NO_REGISTER;
      constant = inline(InlineConstants.code(bits, instruction.opcode().sources().get(2)));
    } else {
      addend = Wave.indexOf(instruction.addend());
      constant = 0;
    }
  }

  private double inline(int code) {
    return switch (element) {
      case F64 -> Numbers.f64(InlineConstants.value(code, OperandType.F64));
      case F16 -> number((int) InlineConstants.value(code, OperandType.F16));
      case BF16 -> number((int) InlineConstants.value(code, OperandType.PK_BF16));
      default -> number((int) InlineConstants.value(code, OperandType.F32));
    };
  }

  private double number(int bits) {
    return switch (element) {
      case I32 -> bits;
      case F16 -> Numbers.f16(bits);
      case BF16 -> Numbers.f32(bits << 16);
      default -> Numbers.f32(bits);
    };
  }

  private int shift(int item) {
    return firstShift + 16 * (item % itemsInRegister);
  }

  void read(Wave wave, double[] sums) {
    if (addend == NO_REGISTER) Arrays.fill(sums, 0, elements.length, constant);
    for (int item = 0; addend != NO_REGISTER && item < elements.length / lanes; item++) {
      int first = item * lanes;
      if (element == Matrix.Element.F64) {
        int[] low = wave.vgprs[addend + 2 * item];
        int[] high = wave.vgprs[addend + 2 * item + 1];
        for (int i = 0; i < lanes; i++) {
          sums[elements[first + i]] = Numbers.f64(Wave.join(low[i], high[i]));
        }
        continue;
      }
      int[] row = wave.vgprs[addend + item / itemsInRegister];
      int shift = shift(item);
      if (element == Matrix.Element.F32 && !flushes) {
        for (int i = 0; i < lanes; i++) sums[elements[first + i]] = Numbers.f32(row[i]);
      } else {
        for (int i = 0; i < lanes; i++) {
          sums[elements[first + i]] = number(flushes ? Numbers.flush(row[i]) : row[i] >> shift);
        }
      }
    }
    for (int i = 0; absolute && i < elements.length; i++) sums[i] = Math.abs(sums[i]);
    for (int i = 0; negated && i < elements.length; i++) sums[i] = -sums[i];
  }

  /** All NaNs are written alike, since their payloads would depend on the JIT. */
  void write(Wave wave, double[] sums) {
    for (int item = 0; item < elements.length / lanes; item++) {
      int first = item * lanes;
      int[] row =
          wave.vgprs[result + (element == Matrix.Element.F64 ? 2 * item : item / itemsInRegister)];
      switch (element) {
        case F64 -> {
          for (int i = 0; i < lanes; i++) {
            long bits = Double.doubleToLongBits(sums[elements[first + i]]);
            row[i] = (int) bits;
            wave.vgprs[result + 2 * item + 1][i] = (int) (bits >> 32);
          }
        }
        case F32 -> {
          for (int i = 0; i < lanes; i++) {
            row[i] = Float.floatToIntBits((float) sums[elements[first + i]]);
          }
          for (int i = 0; flushes && i < lanes; i++) row[i] = Numbers.flush(row[i]);
        }
        case I32 -> {
          for (int i = 0; i < lanes; i++) {
            double sum = sums[elements[first + i]];
            row[i] = Double.isNaN(sum) ? GARBAGE : saturates ? (int) sum : (int) (long) sum;
          }
        }
        default -> {
          int shift = shift(item);
          for (int i = 0; i < lanes; i++) {
            double sum =
                Double.isNaN(sums[elements[first + i]]) ? Double.NaN : sums[elements[first + i]];
            int bits =
                element == Matrix.Element.F16 ? Numbers.half(sum) : Numbers.bfloat((float) sum);
            row[i] = (row[i] & ~(0xffff << shift)) | bits << shift;
          }
        }
      }
    }
  }
}
