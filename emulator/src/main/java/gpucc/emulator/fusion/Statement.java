package gpucc.emulator.fusion;

import gpucc.emulator.lanes.Lane32;
import gpucc.emulator.lanes.Lane64;

/** One statement of the generated code. */
sealed interface Statement {
  record Constant(Value result, long bits) implements Statement {}

  record Narrow(Value result, Lane32 function, Value a, Value b, Value c) implements Statement {}

  record Wide(Value result, Lane64 function, Value a, Value b, Value c) implements Statement {}

  record OnWave(Value result, WaveFunction function, Value a, Value b) implements Statement {}

  record Read(Value result, int vgpr) implements Statement {}

  record Write(int vgpr, Value word) implements Statement {}

  /** Leaves this lane and the later ones to the interpreter unless {@code a < b}, unsigned. */
  record RequireBelow(Value a, Value b) implements Statement {}
}
