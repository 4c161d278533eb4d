package gpucc.isa.object;

/** The numbers of the ELF specification and of AMDGPU's supplement that code objects use. */
final class Elf {
  static final int MAGIC = 0x464c457f;
  static final int MACHINE_AMDGPU = 224;
  static final int OS_ABI_HSA = 64;

  /** What a code object's version exceeds its ELF ABI version by. */
  static final int ABI_VERSION_BIAS = 2;

  static final int GENERIC_VERSION_1 = 1 << 24;
  static final int TYPE_SHARED = 3;
  static final int XNACK_SHIFT = 8;
  static final int SRAMECC_SHIFT = 10;

  static final int HEADER_SIZE = 64;
  static final int SEGMENT_HEADER_SIZE = 56;
  static final int SECTION_HEADER_SIZE = 64;
  static final int SYMBOL_SIZE = 24;
  static final int RELOCATION_SIZE = 24;

  static final int SEGMENT_LOAD = 1;
  static final int SEGMENT_DYNAMIC = 2;
  static final int SEGMENT_NOTE = 4;

  static final int SECTION_DATA = 1;
  static final int SECTION_SYMBOLS = 2;
  static final int SECTION_STRINGS = 3;
  static final int SECTION_RELOCATIONS = 4;
  static final int SECTION_HASH = 5;
  static final int SECTION_DYNAMIC = 6;
  static final int SECTION_NOTE = 7;
  static final int SECTION_ZEROS = 8;
  static final int SECTION_DYNAMIC_SYMBOLS = 11;

  static final int WRITABLE = 1;
  static final int ALLOCATED = 2;
  static final int EXECUTABLE = 4;

  static final int SYMBOL_OBJECT = 1;
  static final int SYMBOL_FUNCTION = 2;
  static final int SYMBOL_GLOBAL = 0x10;
  static final int SYMBOL_PROTECTED = 3;

  static final int RELOCATION_ABSOLUTE64 = 3;
  static final int RELOCATION_RELATIVE64 = 13;
  static final int NOTE_METADATA = 32;

  private Elf() {}

  static long align(long value, long alignment) {
    return Math.ceilDiv(value, alignment) * alignment;
  }
}
