package gpucc.emulator.wave;

/** What a memory instruction does to the bytes that it addresses. */
public enum AccessKind {
  READ("read"),
  WRITE("write"),
  ATOMIC("atomic update");

  private final String noun;

  AccessKind(String noun) {
    this.noun = noun;
  }

  /** Such as "read of 4 bytes". */
  public String describe(int bytes) {
    return noun + " of " + bytes + (bytes == 1 ? " byte" : " bytes");
  }
}
