package gpucc.emulator.timing;

import gpucc.isa.Generation;
import gpucc.isa.Target;

/** The parts of a compute unit (from gfx10, a work-group processor) that waves compete for. */
enum Unit {
  VECTOR,
  /** From gfx10, a pipeline beside the vector one. */
  TRANSCENDENTAL,
  /** The matrix core of gfx908 to gfx950. A WMMA runs on the vector unit. */
  MATRIX,
  SCALAR,
  LDS,
  MEMORY;

  static final int SIMDS = 4;

  boolean isVector() {
    return this == VECTOR || this == TRANSCENDENTAL;
  }

  /** How many of them there are. */
  int count(Target target) {
    if (isVector() || this == MATRIX) return SIMDS;
    if (!target.atLeast(Generation.GFX10)) return 1;
    return this == SCALAR ? SIMDS : 2;
  }
}
