package gpucc.irgen.ptx;

import gpucc.ir.Constant;
import gpucc.ir.Flags;
import gpucc.ir.Intrinsic;
import gpucc.ir.MemoryAccess;
import gpucc.ir.Op;
import gpucc.ir.Ordering;
import gpucc.ir.SyncScope;
import gpucc.ir.Type;
import gpucc.ir.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What the matrix instructions share. Nearly all spread a matrix over a warp in tiles of eight rows
 * by four registers: a lane's <em>row</em> is its number over four, and its <em>column</em> the
 * remainder.
 */
abstract class PtxMatrixTranslator extends PtxTranslator {
  static final int TILE_ROWS = 8;
  static final int TILE_COLUMNS = 4;
  private static final Pattern SHAPE = Pattern.compile("m(\\d{1,3})n(\\d{1,3})(?:k(\\d{1,3}))?");

  /** The matrices' types, in the mnemonic's order. */
  final List<MatrixType> types = new ArrayList<>();

  /** For each layout that the mnemonic names, whether it is {@code .row}. */
  final List<Boolean> byRows = new ArrayList<>();

  /** The shape, with zeros for what the mnemonic leaves out. */
  final int m;

  final int n;
  final int k;

  PtxMatrixTranslator(PtxMachine machine, PtxInstruction instruction) {
    super(machine, instruction);
    instruction.take("sync");
    instruction.take("aligned");
    int[] sizes = new int[3];
    for (String word : instruction.mnemonic.split("\\.", -1)) {
      MatrixType type = MatrixType.parse(word);
      Matcher shape = SHAPE.matcher(word);
      if (type != null) {
        types.add(type);
      } else if (word.equals("row") || word.equals("col")) {
        byRows.add(word.equals("row"));
      } else if (shape.matches() && sizes[0] == 0) {
        for (int i = 0; i < sizes.length && shape.group(i + 1) != null; i++) {
          sizes[i] = Integer.parseInt(shape.group(i + 1));
        }
      } else {
        continue;
      }
      instruction.take(word);
    }
    m = sizes[0];
    n = sizes[1];
    k = sizes[2];
  }

  final void require(boolean isValid) {
    if (!isValid) throw instruction.unsupported();
  }

  /** Some bits of the lane's number, from bit {@code first} on. */
  final Value laneBits(int first, int count) {
    return builder.binary(
        Op.AND, builder.lshr(PtxThreads.laneOfWave(machine), first), (1 << count) - 1);
  }

  final Value row() {
    return laneBits(2, 3);
  }

  final Value column() {
    return laneBits(0, 2);
  }

  /** {@code value * factor + term}. */
  final Value scaled(Value value, int factor, Value term) {
    return builder.add(builder.binary(Op.MUL, value, factor), term);
  }

  final Value scaled(Value value, int factor, int term) {
    return scaled(value, factor, Constant.of(value.type(), term));
  }

  /** What a register of 32 or 64 bits holds in another lane of the warp. */
  final Value fromLane(Value register, Value lane) {
    Value warp = builder.binary(Op.AND, PtxThreads.laneOfWave(machine), -PtxThreads.WARP_SIZE);
    Value address = builder.shl(builder.add(warp, lane), 2);
    List<Value> words = new ArrayList<>();
    for (int bit = 0; bit < register.type().bits(); bit += Integer.SIZE) {
      Value word = builder.slice(register, bit, Type.I32);
      words.add(builder.intrinsic(Intrinsic.AMDGCN_DS_BPERMUTE, address, word));
    }
    Type bits = Type.integer(register.type().bits());
    return builder.reinterpret(builder.concatenate(words, bits), register.type());
  }

  /** Keeps a store of the warp's in its place among the accesses of the other lanes. */
  final void orderWarp() {
    builder.fence(Ordering.SEQ_CST, SyncScope.WAVEFRONT);
  }

  /** A lane's word of a tile's row, or one element if the tile lies the other way in memory. */
  final Value loadPart(Type part, Value place, boolean isAlongRow) {
    int flags = isAlongRow && part.isInt(32) ? Flags.QUAD_ALIGNED : Flags.NONE;
    return builder.load(part, place, MemoryAccess.plain(part.alignment()), flags);
  }

  final List<Value> readRegisters(int operand, int count, Type type) {
    List<Value> values = new ArrayList<>();
    for (String name : names(operand, count)) {
      values.add(machine.read(name, new PtxType(type, false)));
    }
    return values;
  }

  final void writeRegisters(List<Value> values) {
    List<String> names = names(0, values.size());
    for (int i = 0; i < names.size(); i++) machine.write(names.get(i), values.get(i), false);
  }

  private List<String> names(int operand, int count) {
    List<String> names = machine.parts(instruction.operand(operand));
    if (names.size() == count) return names;
    throw new AssemblyException(
        "operand %d of '%s' needs %d registers, not %d"
            .formatted(operand + 1, instruction.mnemonic, count, names.size()));
  }

  /** The elements of an accumulator; halves come as floats. */
  final List<Value> readSums(int operand, int count, MatrixType type) {
    List<Value> registers = readRegisters(operand, count / type.perRegister(), type.register());
    List<Value> sums = new ArrayList<>();
    for (Value register : registers) {
      if (type == MatrixType.F16) {
        for (int bit = 0; bit < Integer.SIZE; bit += type.bits) {
          sums.add(builder.cast(Op.FPEXT, builder.slice(register, bit, Type.HALF), Type.FLOAT));
        }
      } else {
        Type real = type == MatrixType.F64 ? Type.DOUBLE : Type.FLOAT;
        sums.add(type.isInteger() ? register : builder.bitcast(register, real));
      }
    }
    return sums;
  }

  final void writeSums(List<Value> sums, MatrixType type) {
    if (type != MatrixType.F16) {
      writeRegisters(sums);
      return;
    }
    List<Value> halves = sums.stream().map(it -> builder.cast(Op.FPTRUNC, it, Type.HALF)).toList();
    List<Value> registers = new ArrayList<>();
    for (int i = 0; i < halves.size(); i += 2) {
      registers.add(builder.concatenate(halves.subList(i, i + 2), Type.I32));
    }
    writeRegisters(registers);
  }
}
