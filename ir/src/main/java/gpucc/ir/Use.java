package gpucc.ir;

import org.jspecify.annotations.Nullable;

/** One operand slot of an instruction, linked into its value's use list. */
public final class Use {
  private final Instruction user;
  int index;
  Value value;
  private @Nullable Use previous;
  private @Nullable Use next;

  Use(Instruction user, int index, Value value) {
    this.user = user;
    this.index = index;
    this.value = value;
    link();
  }

  public Instruction user() {
    return user;
  }

  public int index() {
    return index;
  }

  public Value value() {
    return value;
  }

  public @Nullable Use next() {
    return next;
  }

  /** Where the value must be available: for a phi, the predecessor that it arrives from. */
  public Block block() {
    return user.op() == Op.PHI ? user.incomingBlock(index) : user.block();
  }

  public void set(Value replacement) {
    user.touch();
    unlink();
    value = replacement;
    link();
  }

  private void link() {
    if (value instanceof Local local) {
      next = local.firstUse;
      if (next != null) next.previous = this;
      local.firstUse = this;
    }
  }

  void unlink() {
    if (value instanceof Local local) {
      if (previous != null) previous.next = next;
      else local.firstUse = next;
      if (next != null) next.previous = previous;
      previous = null;
      next = null;
    }
  }
}
