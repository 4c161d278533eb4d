package gpucc.emulator.vector;

import gpucc.emulator.fusion.LaneCode;
import gpucc.emulator.fusion.Value;
import gpucc.emulator.lanes.Numbers;
import gpucc.emulator.scalar.ScalarSource;
import gpucc.emulator.wave.Wave;
import gpucc.isa.Operand;
import gpucc.isa.Register;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * One word of a source, in all lanes and with its modifiers applied. A plain VGPR or a constant is
 * handed out as it is; anything else is built in this source's row of the workspace.
 */
final class Row {
  /** Takes a field of a word, then clears and flips bits of it for abs and neg. */
  record Edit(int offset, int width, boolean signed, int cleared, int flipped) {
    static final Edit NONE = new Edit(0, 32, false, 0, 0);

    int apply(int word) {
      int top = word << (32 - width - offset);
      return ((signed ? top >> (32 - width) : top >>> (32 - width)) & ~cleared) ^ flipped;
    }

    boolean isIdentity() {
      return width == 32 && cleared == 0 && flipped == 0;
    }
  }

  private static final int NOT_VECTOR = -1;

  private final int register;
  private final int plainRegister;
  private final int @Nullable [] constant;
  private final ScalarSource scalar;
  private final int word;
  private final Edit edit;
  private final int slot;

  /**
   * @param word which word of the operand
   * @param slot the workspace row to use
   */
  Row(Operand operand, int word, Edit edit, int slot, int lanes) {
    boolean vector = operand instanceof Register given && !given.isScalar();
    this.register = vector ? Wave.indexOf(operand) + word : NOT_VECTOR;
    this.plainRegister = edit.isIdentity() ? register : NOT_VECTOR;
    this.scalar = vector ? ScalarSource.ZERO : ScalarSource.of(operand);
    this.word = word;
    this.edit = edit;
    this.slot = slot;
    if (!vector && scalar.isConstant()) {
      constant = new int[lanes];
      Arrays.fill(constant, edit.apply((int) (scalar.constantValue() >>> (32 * word))));
    } else {
      constant = null;
    }
  }

  /** A row that is the same in every wave. */
  Row(int[] values, int slot) {
    this.register = NOT_VECTOR;
    this.plainRegister = NOT_VECTOR;
    this.scalar = ScalarSource.ZERO;
    this.word = 0;
    this.edit = Edit.NONE;
    this.slot = slot;
    this.constant = values;
  }

  /** The caller must not change the result. */
  int[] read(Wave wave) {
    if (plainRegister != NOT_VECTOR) return wave.vgprs[plainRegister];
    return constant != null ? constant : build(wave);
  }

  Value describe(LaneCode code) {
    if (constant != null) {
      int[] values = constant;
      return Arrays.equals(values, 1, values.length, values, 0, values.length - 1)
          ? code.constant(values[0])
          : code.narrow((lane, _, _) -> values[lane], Value.LANE);
    }
    Value value = register == NOT_VECTOR ? code.scalar(scalar) : code.vgpr(register);
    if (register == NOT_VECTOR && word == 1) value = code.high(value);
    Edit change = edit;
    return change.isIdentity() ? value : code.narrow((bits, _, _) -> change.apply(bits), value);
  }

  /** As {@link #read}, with denormal floats made zero. */
  int[] readFlushed(Wave wave) {
    int[] values = read(wave);
    int[] row = wave.workspace.rows[slot];
    for (int i = 0; i < row.length; i++) row[i] = Numbers.flush(values[i]);
    return row;
  }

  private int[] build(Wave wave) {
    int[] row = wave.workspace.rows[slot];
    if (register == NOT_VECTOR) {
      Arrays.fill(row, edit.apply((int) (scalar.read(wave) >>> (32 * word))));
      return row;
    }
    int[] values = wave.vgprs[register];
    if (edit.width == 32) {
      int kept = ~edit.cleared;
      int flipped = edit.flipped;
      for (int i = 0; i < row.length; i++) row[i] = (values[i] & kept) ^ flipped;
    } else {
      for (int i = 0; i < row.length; i++) row[i] = edit.apply(values[i]);
    }
    return row;
  }
}
