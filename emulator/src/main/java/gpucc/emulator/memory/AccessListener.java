package gpucc.emulator.memory;

/** Hears of each access to writable global memory while races are checked, from any thread. */
@FunctionalInterface
public interface AccessListener {
  AccessListener NONE = (_, _, _, _) -> {};

  /** What an access does to memory that others may use at the same time. */
  enum Use {
    READ,
    /** A volatile or atomic load, or an atomic update that changes nothing. */
    POLL,
    WRITE,
    /** An atomic update. */
    UPDATE
  }

  void accessed(Use use, Allocation allocation, long address, long bytes);
}
