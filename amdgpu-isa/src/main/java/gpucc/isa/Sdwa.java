package gpucc.isa;

/**
 * Sub-dword addressing: which part of each register an instruction reads and writes.
 *
 * @param signExtend one bit for each source
 */
public record Sdwa(Select result, Unused unused, Select source0, Select source1, int signExtend) {
  /** A part of a register, in encoding order. */
  public enum Select {
    BYTE_0,
    BYTE_1,
    BYTE_2,
    BYTE_3,
    WORD_0,
    WORD_1,
    DWORD
  }

  /** What happens to the bits of the result that are not selected, in encoding order. */
  public enum Unused {
    PAD,
    SEXT,
    PRESERVE
  }
}
