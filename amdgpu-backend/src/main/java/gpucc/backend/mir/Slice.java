package gpucc.backend.mir;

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

  @Override
  public String toString() {
    return size == temp.size() ? temp.toString() : temp + "[" + offset + "+" + size + "]";
  }
}
