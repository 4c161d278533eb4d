package gpucc.backend.mir;

/**
 * A virtual register of one or more consecutive 32-bit words. Every word has a dense id of its own,
 * so that liveness can free the parts of a tuple one by one.
 */
public final class Temp {
  /** The value of {@link #register()} before allocation. */
  public static final int UNASSIGNED = -1;

  private final int id;
  private final int firstWord;
  private final int size;
  private Bank bank;
  private Bank home;
  private int register = UNASSIGNED;
  private boolean pinned;
  private boolean spillable = true;
  private boolean prefersVcc;

  Temp(int id, int firstWord, Bank bank, int size) {
    this.id = id;
    this.firstWord = firstWord;
    this.bank = bank;
    this.home = bank;
    this.size = size;
  }

  public int id() {
    return id;
  }

  public int firstWord() {
    return firstWord;
  }

  public int size() {
    return size;
  }

  public Bank bank() {
    return bank;
  }

  public int register() {
    return register;
  }

  public void assign(int number) {
    register = number;
  }

  /** Whether the hardware or the calling convention dictates the register. */
  public boolean isPinned() {
    return pinned;
  }

  void pin(int number) {
    register = number;
    pinned = true;
    spillable = false;
  }

  public boolean isSpillable() {
    return spillable;
  }

  public void forbidSpilling() {
    spillable = false;
  }

  /** The bank that it was in before any spill. */
  public Bank home() {
    return home;
  }

  public void moveToAccumulators() {
    bank = Bank.ACCUMULATOR;
    home = bank;
  }

  public void spill() {
    bank = bank.slots();
    spillable = false;
  }

  /** Whether an instruction that touches this lane mask has a short encoding with vcc. */
  public boolean prefersVcc() {
    return prefersVcc;
  }

  public void preferVcc() {
    prefersVcc = true;
  }

  public Slice whole() {
    return new Slice(this, 0, size);
  }

  @Override
  public String toString() {
    return "%" + id + ":" + bank.prefix() + size + (register == UNASSIGNED ? "" : "@" + register);
  }
}
