package gpucc.backend.mir;

import org.jspecify.annotations.Nullable;

/** Consecutive words of a temporary. Reading part of a tuple needs no instruction. */
public record Slice(Temp temp, int offset, int size) implements Arg {
  public Bank bank() {
    return temp.bank();
  }

  /** The dense id of the first word. */
  public int firstWord() {
    return temp.firstWord() + offset;
  }

  /** The first register, once assigned. */
  public int register() {
    return temp.register() + offset;
  }

  @Override
  public Slice part(int start, int count) {
    return count == size ? this : new Slice(temp, offset + start, count);
  }

  // Written out, like those of the other operands: the generated ones are slow to link.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Slice it && temp == it.temp && offset == it.offset && size == it.size;
  }

  @Override
  public int hashCode() {
    return firstWord() * 31 + size;
  }

  @Override
  public String toString() {
    return size == temp.size() ? temp.toString() : temp + "[" + offset + "+" + size + "]";
  }
}
