package gpucc.irgen.ptx;

import gpucc.ir.Constant;
import gpucc.ir.Flags;
import gpucc.ir.Intrinsic;
import gpucc.ir.Op;
import gpucc.ir.Type;
import gpucc.ir.Value;
import java.util.ArrayList;
import java.util.List;

/**
 * The {@code wmma} instructions. PTX leaves their layouts open. Here a fragment is a row of {@code
 * mma.m16n8} fragments, and the shape with 8 rows and 32 columns is computed as its transpose.
 *
 * <p>A <em>line</em> is a row of A or a column of B. The <em>tall</em> factor is the one that
 * becomes {@code mma}'s A.
 */
final class PtxWmma extends PtxMatrixTranslator {
  /** A fragment of halves has so many registers whatever its shape, and repeats itself. */
  private static final int HALF_REGISTERS = 8;

  private static final int SUMS_OF_LARGE_SHAPES = 256;

  private final boolean isTransposed;
  private final int tallLines;
  private final int wideLines;

  /** Tiles that lie one above the other in a product: 1 or 2. */
  private final int halves;

  /** One of the two indices of an element: a part that depends on the lane, plus a constant. */
  private record Index(Value ofLane, int constant) {}

  /** A matrix in memory, whose major lines are {@code stride} elements apart. */
  private record Storage(Value start, Value stride, MatrixType type) {}

  PtxWmma(PtxMachine machine, PtxInstruction instruction) {
    super(machine, instruction);
    isTransposed = n > m;
    tallLines = Math.max(m, n);
    wideLines = Math.min(m, n);
    halves = tallLines == TILE_ROWS ? 1 : 2;
  }

  void translate() {
    String operation = instruction.takeAny("load", "store", "mma");
    if (operation.equals("mma")) {
      multiply();
      return;
    }
    String matrix = operation.equals("load") ? instruction.takeAny("a", "b", "c") : "d";
    require(!operation.isEmpty() && (!matrix.equals("d") || instruction.take("d")));
    require(types.size() == 1 && byRows.size() == 1 && instruction.operands.size() <= 3);
    switch (matrix) {
      case "a" -> loadFactor(m, !isTransposed, byRows.getFirst());
      case "b" -> loadFactor(n, isTransposed, !byRows.getFirst());
      case "c" -> loadSums();
      case "d" -> storeSums();
      default -> throw instruction.unsupported();
    }
  }

  private boolean hasShapeFor(MatrixType factor) {
    return switch (factor) {
      case F16, BF16, S8, U8 -> m * n == SUMS_OF_LARGE_SHAPES && wideLines >= TILE_ROWS && k == 16;
      case TF32 -> m == 16 && n == 16 && k == 8;
      case F64, S4, U4, B1 -> m == TILE_ROWS && n == TILE_ROWS && k == depthOfTile(factor);
      case F32, S32, E4M3, E5M2 -> false;
    };
  }

  private static int depthOfTile(MatrixType factor) {
    return TILE_COLUMNS * factor.perRegister();
  }

  private int steps(MatrixType factor) {
    return k / depthOfTile(factor);
  }

  private int registers(MatrixType factor, int lines) {
    return factor == MatrixType.F16 ? HALF_REGISTERS : lines / TILE_ROWS * steps(factor);
  }

  /** The register for a step of k in a tile's worth of lines. */
  private int registerOf(MatrixType factor, boolean isTall, int tile, int step) {
    int group = isTall ? halves : 1;
    return (tile / group * steps(factor) + step) * group + tile % group;
  }

  private int sumCount() {
    return m * n / PtxThreads.WARP_SIZE;
  }

  private void multiply() {
    if (types.size() == 2) types.addAll(1, List.of(MatrixType.F16, MatrixType.F16));
    require(types.size() == 4 && byRows.size() == 2 && instruction.operands.size() <= 4);
    MatrixType factor = types.get(1);
    require(factor == types.get(2) && hasShapeFor(factor));
    require(factor.addsTo(types.get(0)) && factor.addsTo(types.get(3)));
    PtxProducts products = new PtxProducts(this, factor, factor);
    Type register = factor.register();
    List<Value> tall = readRegisters(isTransposed ? 2 : 1, registers(factor, tallLines), register);
    List<Value> wide = readRegisters(isTransposed ? 1 : 2, registers(factor, wideLines), register);
    List<Value> sums = readSums(3, sumCount(), types.get(3));
    List<Value> results = new ArrayList<>();
    for (int upper = 0; upper < tallLines / TILE_ROWS; upper += halves) {
      for (int tile = 0; tile < wideLines / TILE_ROWS; tile++) {
        List<PtxProducts.Step> steps = new ArrayList<>();
        for (int step = 0; step < steps(factor); step++) {
          steps.add(
              new PtxProducts.Step(
                  tall.get(registerOf(factor, true, upper, step)),
                  tall.get(registerOf(factor, true, upper + halves - 1, step)),
                  wide.get(registerOf(factor, false, tile, step))));
        }
        int done = results.size();
        results.addAll(products.add(steps, sums.subList(done, done + 2 * halves)));
      }
    }
    writeSums(results, types.get(0));
  }

  private void loadFactor(int lines, boolean isTall, boolean linesAreMajor) {
    MatrixType type = types.getFirst();
    require(hasShapeFor(type) && (linesAreMajor || type.bits >= Byte.SIZE));
    Storage storage = storage(1, linesAreMajor ? k : lines);
    Value[] registers = new Value[lines / TILE_ROWS * steps(type)];
    Value firstDepth = builder.binary(Op.MUL, column(), type.perRegister());
    Type part = linesAreMajor ? type.register() : Type.integer(type.bits);
    for (int tile = 0; tile < lines / TILE_ROWS; tile++) {
      Index line = new Index(row(), TILE_ROWS * tile);
      for (int step = 0; step < steps(type); step++) {
        List<Value> parts = new ArrayList<>();
        for (int i = 0; i < type.register().bits() / part.bits(); i++) {
          Index depth = new Index(firstDepth, step * depthOfTile(type) + i);
          Value place = linesAreMajor ? place(storage, line, depth) : place(storage, depth, line);
          parts.add(loadPart(part, place, linesAreMajor));
        }
        registers[registerOf(type, isTall, tile, step)] =
            builder.concatenate(parts, type.register());
      }
    }
    List<Value> fragment = new ArrayList<>();
    for (int i = 0; i < registers(type, lines); i++) fragment.add(registers[i % registers.length]);
    writeRegisters(fragment);
  }

  private void loadSums() {
    MatrixType type = types.getFirst();
    List<Value> places = placesOfSums(1);
    builder.intrinsic(Intrinsic.GPUCC_WHOLE_WARP);
    Type element = Type.integer(type.bits);
    List<Value> registers = new ArrayList<>();
    for (int first = 0; first < places.size(); first += type.perRegister()) {
      List<Value> parts = new ArrayList<>();
      for (int i = first; i < first + type.perRegister(); i++) {
        parts.add(builder.load(element, places.get(i), alignmentOfSum(i)));
      }
      registers.add(builder.concatenate(parts, type.register()));
    }
    writeRegisters(registers);
  }

  private void storeSums() {
    MatrixType type = types.getFirst();
    List<Value> places = placesOfSums(0);
    int each = type.perRegister();
    List<Value> registers = readRegisters(1, places.size() / each, type.register());
    builder.intrinsic(Intrinsic.GPUCC_WHOLE_WARP);
    orderWarp();
    for (int i = 0; i < places.size(); i++) {
      Value bits =
          builder.slice(registers.get(i / each), i % each * type.bits, Type.integer(type.bits));
      builder.store(places.get(i), bits, alignmentOfSum(i));
    }
    orderWarp();
  }

  private boolean areTallLinesMajor() {
    return byRows.getFirst() != isTransposed;
  }

  private int alignmentOfSum(int index) {
    boolean startsPair = areTallLinesMajor() && index % 2 == 0;
    return types.getFirst().bits / Byte.SIZE * (startsPair ? 2 : 1);
  }

  private List<Value> placesOfSums(int operand) {
    boolean hasFactor = false;
    for (MatrixType factor : MatrixType.values()) {
      hasFactor |= hasShapeFor(factor) && factor.addsTo(types.getFirst());
    }
    require(hasFactor);
    Storage storage = storage(operand, byRows.getFirst() ? n : m);
    Value firstWide = builder.shl(column(), 1);
    List<Value> places = new ArrayList<>();
    for (int upper = 0; upper < tallLines; upper += halves * TILE_ROWS) {
      for (int left = 0; left < wideLines; left += TILE_ROWS) {
        for (int i = 0; i < 2 * halves; i++) {
          Index tall = new Index(row(), upper + i / 2 * TILE_ROWS);
          Index wide = new Index(firstWide, left + i % 2);
          places.add(areTallLinesMajor() ? place(storage, tall, wide) : place(storage, wide, tall));
        }
      }
    }
    return places;
  }

  private Storage storage(int operand, int defaultStride) {
    Value start = address(operand, space());
    Value stride =
        instruction.operands.size() > 2 ? source(2, PtxType.U32) : Constant.i32(defaultStride);
    return new Storage(start, stride, types.getFirst());
  }

  private Value place(Storage storage, Index major, Index minor) {
    Type wide = Type.integer(storage.start.type().bits());
    Value stride = bytes(builder.zext(storage.stride, wide), storage.type);
    Value ofLane =
        builder.add(
            builder.mul(builder.zext(major.ofLane, wide), stride),
            builder.zext(bytes(minor.ofLane, storage.type), wide));
    Value first = builder.ptrAdd(storage.start, ofLane, Flags.INBOUNDS);
    Value line =
        builder.ptrAdd(first, builder.binary(Op.MUL, stride, major.constant), Flags.INBOUNDS);
    return builder.offset(line, (long) minor.constant * storage.type.bits / Byte.SIZE);
  }

  private Value bytes(Value elements, MatrixType type) {
    int shift = Integer.numberOfTrailingZeros(type.bits) - Integer.numberOfTrailingZeros(Byte.SIZE);
    return shift < 0 ? builder.lshr(elements, -shift) : builder.shl(elements, shift);
  }
}
