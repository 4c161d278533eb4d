package gpucc.emulator.vector;

import static gpucc.emulator.lanes.Numbers.unsigned;

import gpucc.emulator.lanes.Division;
import gpucc.emulator.scalar.ScalarSource;
import gpucc.emulator.wave.Step;
import gpucc.emulator.wave.Wave;
import gpucc.isa.Instruction;
import org.jspecify.annotations.Nullable;

/** The vector instructions that read or write a lane mask beside their vector operands. */
final class MaskSteps {
  private MaskSteps() {}

  static @Nullable Step of(Operands operands) {
    return switch (operands.name) {
      case "CNDMASK_B32", "CNDMASK_B16" -> new Select(operands);
      case "ADD_CO_U32", "ADDC_CO_U32" -> new Carry(operands, 0, 1);
      case "SUB_CO_U32", "SUBB_CO_U32" -> new Carry(operands, 0, -1);
      case "SUBREV_CO_U32", "SUBBREV_CO_U32" -> new Carry(operands, 1, -1);
      case "MAD_U64_U32" -> new WideMultiplyAdd(operands, false);
      case "MAD_I64_I32" -> new WideMultiplyAdd(operands, true);
      case "DIV_SCALE_F32" -> divisionScale(operands, Division.FLOAT);
      case "DIV_SCALE_F64" -> divisionScale(operands, Division.DOUBLE);
      case "DIV_FMAS_F32" -> divisionStep(operands, Division.FLOAT);
      case "DIV_FMAS_F64" -> divisionStep(operands, Division.DOUBLE);
      default -> null;
    };
  }

  private static final class Select implements Step {
    private final Row ifClear;
    private final Row ifSet;
    private final ScalarSource condition;
    private final Destination result;

    Select(Operands operands) {
      ifClear = operands.low(0);
      ifSet = operands.low(1);
      condition = ScalarSource.of(operands.instruction.source(2));
      result = operands.destination();
    }

    @Override
    public void run(Wave wave) {
      long lanes = wave.exec();
      long chosen = condition.read(wave);
      int[] values = result.low(wave);
      int[] clear = ifClear.read(wave);
      int[] set = ifSet.read(wave);
      if (values == set) {
        Wave.copyLanes(clear, values, lanes & ~chosen);
      } else {
        if (values != clear) Wave.copyLanes(clear, values, lanes);
        Wave.copyLanes(set, values, lanes & chosen);
      }
      result.commit(wave, lanes);
    }
  }

  /** Addition or subtraction with a carry out, and perhaps one in. */
  private static final class Carry implements Step {
    private final Row a;
    private final Row b;
    private final long sign;
    private final ScalarSource carryIn;
    private final int carryOut;
    private final boolean saturates;
    private final Destination result;

    Carry(Operands operands, int first, int sign) {
      Instruction instruction = operands.instruction;
      this.a = operands.low(first);
      this.b = operands.low(1 - first);
      this.sign = sign;
      boolean chained = instruction.sources().size() == 3;
      carryIn = chained ? ScalarSource.of(instruction.source(2)) : ScalarSource.ZERO;
      carryOut = ScalarSource.slotOfResult(instruction.result(1));
      saturates = instruction.modifiers().clamp();
      result = operands.destination();
    }

    @Override
    public void run(Wave wave) {
      long lanes = wave.exec();
      long in = carryIn.read(wave);
      int[] x = a.read(wave);
      int[] y = b.read(wave);
      int[] values = result.low(wave);
      long out = 0;
      for (int i = 0; i < values.length; i++) {
        if (((lanes >>> i) & 1) == 0) continue;
        long sum = unsigned(x[i]) + sign * (unsigned(y[i]) + ((in >>> i) & 1));
        values[i] = (int) sum;
        out |= ((sum >>> 32) & 1) << i;
      }
      for (long rest = saturates ? out : 0; rest != 0; rest &= rest - 1) {
        values[Long.numberOfTrailingZeros(rest)] = sign > 0 ? -1 : 0;
      }
      result.commit(wave, lanes);
      wave.setMask(carryOut, out);
    }
  }

  /** A 64-bit product and sum. The mask gets bit 64 of the exact result. */
  private static final class WideMultiplyAdd implements Step {
    private final WideOperands operands;
    private final boolean signed;
    private final int carryOut;

    WideMultiplyAdd(Operands given, boolean signed) {
      this.operands = new WideOperands(given);
      this.signed = signed;
      this.carryOut = ScalarSource.slotOfResult(given.instruction.result(1));
    }

    @Override
    public void run(Wave wave) {
      long lanes = wave.exec();
      int[][] rows = operands.gather(wave);
      int[] a = rows[0];
      int[] b = rows[2];
      int[] addendLow = rows[4];
      int[] addendHigh = rows[5];
      int[] low = rows[6];
      int[] high = rows[7];
      long extension = signed ? -1 : 0xffffffffL;
      long out = 0;
      for (int i = 0; i < low.length; i++) {
        if (((lanes >>> i) & 1) == 0) continue;
        long product = (a[i] & extension) * (b[i] & extension);
        long addend = Wave.join(addendLow[i], addendHigh[i]);
        long sum = product + addend;
        long carry = (product & addend) | ((product | addend) & ~sum);
        out |= (carry ^ ((product ^ addend) & extension)) >>> 63 << i;
        low[i] = (int) sum;
        high[i] = (int) (sum >>> 32);
      }
      wave.setMask(carryOut, out);
    }
  }

  private static Step divisionScale(Operands given, Division division) {
    WideOperands operands = new WideOperands(given);
    int flags = ScalarSource.slotOfResult(given.instruction.result(1));
    return wave -> {
      int[][] rows = operands.gather(wave);
      long changed = 0;
      for (long rest = wave.exec(); rest != 0; rest &= rest - 1) {
        int i = Long.numberOfTrailingZeros(rest);
        double operand = division.value(WideOperands.source(rows, 0, i));
        double denominator = division.value(WideOperands.source(rows, 1, i));
        double numerator = division.value(WideOperands.source(rows, 2, i));
        if (division.changesQuotient(denominator, numerator)) changed |= 1L << i;
        WideOperands.setResult(
            rows, i, division.bits(division.scale(operand, denominator, numerator)));
      }
      operands.result.commit(wave, wave.exec());
      wave.setMask(flags, changed);
    };
  }

  private static Step divisionStep(Operands given, Division division) {
    WideOperands operands = new WideOperands(given);
    return wave -> {
      int[][] rows = operands.gather(wave);
      long rescale = wave.mask(Wave.VCC);
      for (long rest = wave.exec(); rest != 0; rest &= rest - 1) {
        int i = Long.numberOfTrailingZeros(rest);
        double value =
            division.fusedStep(
                division.value(WideOperands.source(rows, 0, i)),
                division.value(WideOperands.source(rows, 1, i)),
                division.value(WideOperands.source(rows, 2, i)),
                ((rescale >>> i) & 1) != 0);
        WideOperands.setResult(rows, i, division.bits(value));
      }
      operands.result.commit(wave, wave.exec());
    };
  }
}
