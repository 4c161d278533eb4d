package gpucc.irgen.ptx;

import static gpucc.ir.Type.I16;
import static gpucc.ir.Type.I32;

import gpucc.ir.Constant;
import gpucc.ir.Flags;
import gpucc.ir.Op;
import gpucc.ir.Type;
import gpucc.ir.Value;
import java.util.ArrayList;
import java.util.List;

/** The instructions that move tiles of 16-bit elements, and the way to the other matrix ones. */
final class PtxMatrices extends PtxMatrixTranslator {
  private PtxMatrices(PtxMachine machine, PtxInstruction instruction) {
    super(machine, instruction);
    require(m == TILE_ROWS && n == TILE_ROWS && k == 0 && types.isEmpty() && byRows.isEmpty());
    require(instruction.type(0).type().isInt(16) && instruction.operands.size() <= 2);
  }

  /** False if the instruction is of another family. */
  static boolean translate(PtxMachine machine, PtxInstruction instruction) {
    switch (instruction.name) {
      case "ldmatrix" -> new PtxMatrices(machine, instruction).load();
      case "stmatrix" -> new PtxMatrices(machine, instruction).store();
      case "movmatrix" -> new PtxMatrices(machine, instruction).transpose();
      case "mma" -> new PtxMma(machine, instruction).translate();
      case "wmma" -> new PtxWmma(machine, instruction).translate();
      default -> {
        return false;
      }
    }
    return true;
  }

  private void load() {
    int tiles = tiles();
    boolean transposes = instruction.take("trans");
    Value rows = rowAddresses(1);
    Type part = transposes ? I16 : I32;
    List<Value> registers = new ArrayList<>();
    for (int tile = 0; tile < tiles; tile++) {
      List<Value> parts = new ArrayList<>();
      for (Value place : places(rows, tile, transposes)) {
        parts.add(loadPart(part, place, !transposes));
      }
      registers.add(builder.concatenate(parts, I32));
    }
    writeRegisters(registers);
  }

  private void store() {
    List<Value> registers = readRegisters(1, tiles(), I32);
    boolean transposes = instruction.take("trans");
    Value rows = rowAddresses(0);
    Type part = transposes ? I16 : I32;
    orderWarp();
    for (int tile = 0; tile < registers.size(); tile++) {
      int bit = 0;
      for (Value place : places(rows, tile, transposes)) {
        builder.store(place, builder.slice(registers.get(tile), bit, part), part.alignment());
        bit += part.bits();
      }
    }
    orderWarp();
  }

  private void transpose() {
    require(instruction.take("trans"));
    Value register = source(1, PtxType.U32);
    Value shift = builder.shl(laneBits(2, 1), 4);
    List<Value> halves = new ArrayList<>();
    for (int half = 0; half < 2; half++) {
      Value lane = scaled(scaled(column(), 2, half), TILE_COLUMNS, laneBits(3, 2));
      halves.add(builder.trunc(builder.binary(Op.LSHR, fromLane(register, lane), shift), I16));
    }
    result(builder.concatenate(halves, I32));
  }

  private int tiles() {
    String count = instruction.takeAny("x1", "x2", "x4");
    require(!count.isEmpty());
    return count.charAt(1) - '0';
  }

  /** Lane {@code 8 * tile + row} has the address of that row, which is always in shared memory. */
  private Value rowAddresses(int operand) {
    instruction.takeAny("shared", "shared::cta");
    return address(operand, Type.LOCAL_PTR);
  }

  /** Where the lane's word of a tile is, or else its two halves. */
  private List<Value> places(Value rows, int tile, boolean transposed) {
    if (!transposed) return List.of(place(rows, tile, row(), builder.shl(column(), 2)));
    Value offset = builder.shl(row(), 1);
    return List.of(
        place(rows, tile, scaled(column(), 2, 0), offset),
        place(rows, tile, scaled(column(), 2, 1), offset));
  }

  private Value place(Value rows, int tile, Value row, Value offset) {
    Value start = fromLane(rows, builder.add(row, Constant.i32((long) TILE_ROWS * tile)));
    return builder.ptrAdd(start, offset, Flags.NONE);
  }
}
