package gpucc.ir;

import org.jspecify.annotations.Nullable;

/** Finds an existing value or a constant that an operation is equal to. */
public final class Folder {
  private Folder() {}

  public static @Nullable Value fold(
      Op op, Type type, int flags, @Nullable Detail detail, Value... operands) {
    return op.isCast() && operands[0].type().equals(type) ? operands[0] : null;
  }
}
