package gpucc.backend.lanes;

import gpucc.ir.Builder;
import gpucc.ir.Constant;
import gpucc.ir.Instruction;
import gpucc.ir.Type;
import gpucc.ir.Value;
import gpucc.ir.edit.Variables;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/**
 * The variables in which a lane that has yielded keeps its place. They end up in registers. A lane
 * is at one point at a time, so all points share the slots that hold live values.
 */
final class LaneState {
  /** The program counter of a lane that has left the region. */
  static final Constant DONE = Constant.i32(-1);

  /** Where the lane goes on. Points are numbered in the order of the code. */
  final Instruction counter;

  /** A {@link Wait}. */
  final Instruction wait;

  /** The mask of a masked operation, or the counter of one that counts on lockstep. */
  final Instruction key;

  /** The operands of a served operation, and then its result. */
  final Instruction first;

  final Instruction second;

  /** The waits that occur at all. */
  final Set<Wait> waits = EnumSet.noneOf(Wait.class);

  private final Variables variables;
  private final Wave wave;
  private final List<Instruction> slots = new ArrayList<>();
  private final List<Instruction> yields = new ArrayList<>();

  LaneState(Variables variables, Wave wave) {
    this.variables = variables;
    this.wave = wave;
    counter = variables.create(Type.I32);
    wait = variables.create(Type.I32);
    key = variables.create(wave.maskType());
    first = variables.create(Type.I32);
    second = variables.create(Type.I32);
  }

  Instruction slot(int index) {
    while (slots.size() <= index) slots.add(variables.create(Type.I32));
    return slots.get(index);
  }

  /** Starts to yield. Until they are written again, the other variables hold nothing. */
  void yieldAt(Builder builder, Value next, Wait reason) {
    waits.add(reason);
    yields.add(builder.store(counter, next, 1));
    Variables.write(builder, wait, reason.code());
    if (reason == Wait.LOCKSTEP) Variables.write(builder, key, builder.zext(next, wave.maskType()));
  }

  /** Hands the scheduler the operands of a masked operation. */
  void request(Builder builder, Instruction operation) {
    Value mask = operation.laneMask();
    if (mask == null) return;
    Variables.write(builder, key, builder.trunc(mask, wave.maskType()));
    for (int n = 0; n < operation.operandCount() - 1; n++) {
      Variables.write(
          builder, n == 0 ? first : second, builder.zext(operation.operand(n), Type.I32));
    }
  }

  /** What the scheduler has left for a shuffle or a vote. */
  Value response(Builder builder, Type type) {
    List<Value> words = List.of(Variables.read(builder, first), Variables.read(builder, second));
    return Words.join(builder, type, words.iterator());
  }

  /** Writes values to consecutive slots. */
  void put(Builder builder, int start, List<? extends Value> values) {
    int index = start;
    for (Value word : Words.of(builder, values)) Variables.write(builder, slot(index++), word);
  }

  Value take(Builder builder, int start, Type type) {
    List<Value> words = new ArrayList<>();
    for (int n = 0; n < Words.count(type); n++) words.add(Variables.read(builder, slot(start + n)));
    return Words.join(builder, type, words.iterator());
  }

  /** Once all slots are known: keeps what a yield does not write from staying in its register. */
  void clearAtYields() {
    List<Instruction> all = new ArrayList<>(slots);
    Collections.addAll(all, key, first, second);
    for (Instruction start : yields) {
      Builder builder = Builder.before(start);
      for (Instruction variable : all) {
        Variables.write(builder, variable, Constant.undef(variable.allocation().type()));
      }
    }
  }
}
