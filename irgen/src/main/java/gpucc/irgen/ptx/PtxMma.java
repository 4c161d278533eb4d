package gpucc.irgen.ptx;

import gpucc.ir.Constant;
import gpucc.ir.Intrinsic;
import gpucc.ir.Op;
import gpucc.ir.Type;
import gpucc.ir.Value;
import java.util.ArrayList;
import java.util.List;

/** {@code mma.sync}, with the layouts of the PTX manual's "Matrix Fragments" sections. */
final class PtxMma extends PtxMatrixTranslator {
  private static final int VOLTA_K = 4;

  PtxMma(PtxMachine machine, PtxInstruction instruction) {
    super(machine, instruction);
  }

  void translate() {
    require(types.size() == 4 && byRows.size() == 2 && n == TILE_ROWS);
    MatrixType a = types.get(1);
    MatrixType b = types.get(2);
    require(a.multiplies(b) && a.addsTo(types.get(0)) && a.addsTo(types.get(3)));
    if (a == MatrixType.F16 && m == TILE_ROWS && k == VOLTA_K) {
      multiplyInEights();
      return;
    }
    int tileDepth = TILE_COLUMNS * a.perRegister();
    int steps = k / tileDepth;
    require(byRows.get(0) && !byRows.get(1) && k % tileDepth == 0);
    require(
        m == TILE_ROWS
            ? steps == 1 && (a.isInteger() || a == MatrixType.F64)
            : m == 2 * TILE_ROWS
                && (steps == 1 || steps == 2 || (steps == 4 && a == MatrixType.F64)));
    PtxProducts products = new PtxProducts(this, a, b);
    // A sparse or scaled form has more operands, and should be named before they are counted.
    instruction.checkAllTaken();
    require(instruction.operands.size() <= 4);
    int halves = m / TILE_ROWS;
    List<Value> left = readRegisters(1, halves * steps, a.register());
    List<Value> right = readRegisters(2, steps, a.register());
    List<PtxProducts.Step> all = new ArrayList<>();
    for (int i = 0; i < steps; i++) {
      Value upper = left.get(halves * i);
      all.add(new PtxProducts.Step(upper, left.get(halves * i + halves - 1), right.get(i)));
    }
    writeSums(products.add(all, readSums(3, 2 * halves, types.get(3))), types.get(0));
  }

  /** Volta's form: lanes {@code 4q} to {@code 4q + 3} and those 16 further share product q. */
  private void multiplyInEights() {
    MatrixType result = types.get(0);
    MatrixType addend = types.get(3);
    require(result == MatrixType.F32 || addend == MatrixType.F16);
    List<Value> a = readRegisters(1, 2, Type.I32);
    List<Value> b = readRegisters(2, 2, Type.I32);
    List<Value> sums = readSums(3, TILE_ROWS, addend);
    List<Value> results = new ArrayList<>();
    for (int i = 0; i < sums.size(); i++) {
      boolean isWide = result == MatrixType.F32;
      Value near = isWide ? builder.binary(Op.ADD, laneBits(0, 1), i & 2) : column();
      Value row = scaled(laneBits(4, 1), 4, near);
      Value column = isWide ? scaled(laneBits(1, 1), 2, i & 5) : Constant.i32(i);
      Value sum =
          result == addend
              ? sums.get(i)
              : element(readRegisters(3, 4, Type.I32), holder(row, row), column);
      for (int depth = 0; depth < VOLTA_K; depth++) {
        Value x = factor(a, row, depth, byRows.get(0));
        Value y = factor(b, column, depth, !byRows.get(1));
        sum = builder.intrinsic(Intrinsic.FMA, x, y, sum);
      }
      results.add(sum);
    }
    writeSums(results, result);
  }

  /** An element of a row of A or of a column of B, which one lane may hold whole. */
  private Value factor(List<Value> registers, Value line, int depth, boolean isInOneLane) {
    Value k = Constant.i32(depth);
    return isInOneLane
        ? element(registers, holder(line, line), k)
        : element(registers, holder(line, k), builder.binary(Op.AND, line, 3));
  }

  /** One of the four lanes of this product that hold lines 0 to 3, or lines 4 to 7. */
  private Value holder(Value line, Value member) {
    Value lane = scaled(laneBits(2, 2), 4, builder.binary(Op.AND, member, 3));
    return scaled(builder.lshr(line, 2), 16, lane);
  }

  private Value element(List<Value> registers, Value lane, Value index) {
    Value words = builder.vector(registers.stream().map(it -> fromLane(it, lane)).toList());
    Value halves = builder.bitcast(words, Type.vector(Type.HALF, 2 * registers.size()));
    return builder.cast(Op.FPEXT, builder.extractElement(halves, index), Type.FLOAT);
  }
}
