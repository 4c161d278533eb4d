package gpucc.emulator.vector;

import static gpucc.emulator.lanes.Numbers.unsigned;

import gpucc.emulator.fusion.Fusable;
import gpucc.emulator.fusion.LaneCode;
import gpucc.emulator.fusion.Value;
import gpucc.emulator.lanes.Division;
import gpucc.emulator.lanes.Lane64;
import gpucc.emulator.lanes.LoopSelector;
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
      case "MAD_U64_U32" -> wideMultiplyAdd(operands, false);
      case "MAD_I64_I32" -> wideMultiplyAdd(operands, true);
      case "DIV_SCALE_F32" -> divisionScale(operands, Division.FLOAT);
      case "DIV_SCALE_F64" -> divisionScale(operands, Division.DOUBLE);
      case "DIV_FMAS_F32" -> new DivisionStep(new WideOperands(operands), Division.FLOAT);
      case "DIV_FMAS_F64" -> new DivisionStep(new WideOperands(operands), Division.DOUBLE);
      default -> null;
    };
  }

  private static final class Select implements Fusable {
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

    @Override
    public void describe(LaneCode code) {
      Value clear = ifClear.describe(code);
      Value set = ifSet.describe(code);
      result.describe(
          code, code.narrow((a, b, bit) -> a ^ ((a ^ b) & -bit), clear, set, code.bit(condition)));
    }
  }

  /** Addition or subtraction with a carry out, and perhaps one in. */
  private static final class Carry implements Fusable {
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
        long sum = sum(x[i], y[i], (in >>> i) & 1, sign);
        values[i] = (int) sum;
        out |= ((sum >>> 32) & 1) << i;
      }
      for (long rest = saturates ? out : 0; rest != 0; rest &= rest - 1) {
        values[Long.numberOfTrailingZeros(rest)] = sign > 0 ? -1 : 0;
      }
      result.commit(wave, lanes);
      wave.setMask(carryOut, out);
    }

    @Override
    public void describe(LaneCode code) {
      if (saturates) code.refuse();
      long direction = sign;
      Lane64 add = (x, y, in) -> sum((int) x, (int) y, in, direction);
      Value sum = code.wide(add, a.describe(code), b.describe(code), code.bit(carryIn));
      result.describe(code, sum);
      code.setBit(carryOut, code.wide((x, _, _) -> (x >>> 32) & 1, sum, sum, sum));
    }

    /** Bit 32 is the carry. */
    private static long sum(int a, int b, long carry, long sign) {
      return unsigned(a) + sign * (unsigned(b) + carry);
    }
  }

  /** A 64-bit product and sum. The mask gets bit 64 of the exact result. */
  private static Step wideMultiplyAdd(Operands operands, boolean signed) {
    long extension = signed ? -1 : 0xffffffffL;
    return new Flagging(
        operands,
        (a, b, c) -> product(a, b, extension) + c,
        (a, b, c) -> {
          long product = product(a, b, extension);
          long carry = (product & c) | ((product | c) & ~(product + c));
          return (signed ? carry ^ product ^ c : carry) >>> 63;
        });
  }

  private static long product(long a, long b, long extension) {
    return ((int) a & extension) * ((int) b & extension);
  }

  private static Step divisionScale(Operands operands, Division division) {
    return new Flagging(
        operands,
        (a, b, c) ->
            division.bits(division.scale(division.value(a), division.value(b), division.value(c))),
        (_, b, c) -> division.changesQuotient(division.value(b), division.value(c)) ? 1 : 0);
  }

  /** An operation with a second result, which is one bit for each lane. */
  private static final class Flagging implements Fusable {
    private final WideOperands operands;
    private final Lane64 operation;
    private final Lane64 flag;
    private final LoopSelector operationLoops;
    private final LoopSelector flagLoops;
    private final int mask;

    Flagging(Operands given, Lane64 operation, Lane64 flag) {
      this.operands = new WideOperands(given);
      this.operation = operation;
      this.flag = flag;
      this.operationLoops = LoopSelector.of(operation);
      this.flagLoops = LoopSelector.of(flag);
      this.mask = ScalarSource.slotOfResult(given.instruction.result(1));
    }

    @Override
    public void run(Wave wave) {
      long lanes = wave.exec();
      int[][] rows = operands.gather(wave);
      long flags = flagLoops.loops().test(flag, rows) & lanes;
      operationLoops.loops().apply(operation, lanes, rows);
      operands.result.commit(wave, lanes);
      wave.setMask(mask, flags);
    }

    @Override
    public void describe(LaneCode code) {
      Value[] sources = operands.describe(code);
      operands.result.describe(code, code.wide(operation, sources[0], sources[1], sources[2]));
      code.setBit(mask, code.wide(flag, sources[0], sources[1], sources[2]));
    }
  }

  /** {@code v_div_fmas}, which scales its result back in the lanes of {@code vcc}. */
  private record DivisionStep(WideOperands operands, Division division) implements Fusable {
    private static final ScalarSource VCC = new ScalarSource(Wave.VCC, true, 0);

    @Override
    public void run(Wave wave) {
      int[][] rows = operands.gather(wave);
      long rescale = VCC.read(wave);
      for (long rest = wave.exec(); rest != 0; rest &= rest - 1) {
        int i = Long.numberOfTrailingZeros(rest);
        long a = WideOperands.source(rows, 0, i);
        long b = WideOperands.source(rows, 1, i);
        long c = WideOperands.source(rows, 2, i);
        WideOperands.setResult(rows, i, apply(a, b, c, ((rescale >>> i) & 1) != 0));
      }
      operands.result.commit(wave, wave.exec());
    }

    /** Scaling is rare, and so left to the interpreter. */
    @Override
    public void describe(LaneCode code) {
      Value[] sources = operands.describe(code);
      code.requireZero(code.bit(VCC));
      Lane64 unscaled = (a, b, c) -> apply(a, b, c, false);
      operands.result.describe(code, code.wide(unscaled, sources[0], sources[1], sources[2]));
    }

    private long apply(long a, long b, long c, boolean rescale) {
      return division.bits(
          division.fusedStep(division.value(a), division.value(b), division.value(c), rescale));
    }
  }
}
