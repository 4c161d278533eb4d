package gpucc.ir;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The path to a member of an aggregate, or the mask of a shuffle. */
public final class Indices implements Detail {
  private final int[] values;

  public Indices(int... values) {
    this.values = values.clone();
  }

  public int size() {
    return values.length;
  }

  public int get(int position) {
    return values[position];
  }

  public int[] toArray() {
    return values.clone();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Indices that && Arrays.equals(values, that.values);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(values);
  }
}
