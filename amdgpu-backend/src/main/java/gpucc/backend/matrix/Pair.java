package gpucc.backend.matrix;

import gpucc.ir.Constant;
import gpucc.ir.Instruction;
import gpucc.ir.Type;
import gpucc.ir.Value;

/** Two tiles in NVIDIA's layout, which together have the 16 rows that AMD's layouts want. */
record Pair(Value upper, Value lower) {
  static Pair twice(Value tile) {
    return new Pair(tile, tile);
  }

  static Pair operands(Instruction upper, Instruction lower, int index) {
    return new Pair(upper.operand(index), lower.operand(index));
  }

  Type type() {
    return upper.type();
  }

  boolean isOneTile() {
    return upper.equals(lower);
  }

  boolean contains(Value tile) {
    return upper.equals(tile) || lower.equals(tile);
  }

  /** A tile that is undefined may as well repeat the other. */
  Pair defined() {
    if (lower instanceof Constant.Undef) return twice(upper);
    return upper instanceof Constant.Undef ? twice(lower) : this;
  }
}
