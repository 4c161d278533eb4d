package gpucc.isa.object;

import gpucc.isa.Target;
import java.util.ArrayList;
import java.util.List;

/**
 * The frame of a shared object: sections, their places, and the headers. Allocated sections come
 * first, grouped by their flags; each group is a segment on pages of its own.
 */
final class ElfFile {
  private static final int PAGE = 4096;

  /** The room left for program headers: three loadable segments, the dynamic one and the note. */
  private static final int MAX_SEGMENTS = 5;

  /** A section. Its size is fixed before {@link #layOut}; its bytes may come after. */
  static final class Section {
    final String name;
    final int type;
    final int flags;
    int index;
    int alignment = 8;
    long size;
    long address;
    long offset;
    int link;
    int info;
    int entrySize;
    byte[] bytes = new byte[0];

    private Section(String name, int type, int flags) {
      this.name = name;
      this.type = type;
      this.flags = flags;
    }

    void set(byte[] contents) {
      bytes = contents;
      size = contents.length;
    }

    /** Makes room at the end, and returns its offset. */
    long reserve(long bytesWanted, int alignmentWanted) {
      alignment = Math.max(alignment, alignmentWanted);
      long start = Elf.align(size, alignmentWanted);
      size = start + bytesWanted;
      return start;
    }
  }

  private final List<Section> sections = new ArrayList<>();

  Section add(String name, int type, int flags) {
    Section section = new Section(name, type, flags);
    sections.add(section);
    section.index = sections.size();
    return section;
  }

  /** Gives the allocated sections their addresses. */
  void layOut() {
    long offset = Elf.HEADER_SIZE + MAX_SEGMENTS * Elf.SEGMENT_HEADER_SIZE;
    long address = offset;
    int flags = Elf.ALLOCATED;
    for (Section section : sections) {
      if (section.flags == 0) break;
      if (section.flags != flags) address += PAGE;
      flags = section.flags;
      long padding = Elf.align(address, section.alignment) - address;
      section.address = address + padding;
      section.offset = offset + padding;
      address = section.address + section.size;
      offset = section.offset + section.size;
    }
  }

  byte[] write(Target target) {
    Section names = add(".shstrtab", Elf.SECTION_STRINGS, 0);
    Bytes nameBytes = new Bytes().u8(0);
    for (Section section : sections) nameBytes.terminated(section.name);
    names.set(nameBytes.toArray());
    long end = 0;
    for (Section section : sections) {
      if (section.flags == 0) section.offset = Elf.align(end, section.alignment);
      if (section.type != Elf.SECTION_ZEROS) end = section.offset + section.size;
    }
    byte[] segments = segmentHeaders();
    Bytes out =
        new Bytes()
            .u32(Elf.MAGIC)
            .u8(2)
            .u8(1)
            .u8(1)
            .u8(Elf.OS_ABI_HSA)
            .u8(target.codeObjectVersion() - Elf.ABI_VERSION_BIAS)
            .padTo(16);
    out.u16(Elf.TYPE_SHARED)
        .u16(Elf.MACHINE_AMDGPU)
        .u32(1)
        .u64(0)
        .u64(Elf.HEADER_SIZE)
        .u64(Elf.align(end, 8));
    out.u32(
        target.processor().elfMachine()
            | (target.processor().isGeneric() ? Elf.GENERIC_VERSION_1 : 0)
            | target.xnack().ordinal() << Elf.XNACK_SHIFT
            | target.sramecc().ordinal() << Elf.SRAMECC_SHIFT);
    out.u16(Elf.HEADER_SIZE)
        .u16(Elf.SEGMENT_HEADER_SIZE)
        .u16(segments.length / Elf.SEGMENT_HEADER_SIZE);
    out.u16(Elf.SECTION_HEADER_SIZE).u16(sections.size() + 1).u16(names.index).bytes(segments);
    for (Section section : sections) {
      if (section.type != Elf.SECTION_ZEROS) out.padTo(section.offset).bytes(section.bytes);
    }
    out.align(8).bytes(new byte[Elf.SECTION_HEADER_SIZE]);
    int name = 1;
    for (Section section : sections) {
      out.u32(name)
          .u32(section.type)
          .u64(section.flags)
          .u64(section.address)
          .u64(section.offset)
          .u64(section.size);
      out.u32(section.link).u32(section.info).u64(section.alignment).u64(section.entrySize);
      name += section.name.length() + 1;
    }
    return out.toArray();
  }

  private byte[] segmentHeaders() {
    Bytes out = new Bytes();
    long offset = 0;
    long address = 0;
    long fileEnd = 0;
    for (int i = 0; sections.get(i).flags != 0; i++) {
      Section section = sections.get(i);
      Section next = sections.get(i + 1);
      if (section.type != Elf.SECTION_ZEROS) fileEnd = section.offset + section.size;
      if (next.flags == section.flags) continue;
      out.u32(Elf.SEGMENT_LOAD).u32(permissions(section)).u64(offset).u64(address).u64(address);
      out.u64(fileEnd - offset).u64(section.address + section.size - address).u64(PAGE);
      offset = next.offset;
      address = next.address;
    }
    for (Section section : sections) {
      if (section.type != Elf.SECTION_DYNAMIC && section.type != Elf.SECTION_NOTE) continue;
      out.u32(section.type == Elf.SECTION_NOTE ? Elf.SEGMENT_NOTE : Elf.SEGMENT_DYNAMIC)
          .u32(permissions(section));
      out.u64(section.offset).u64(section.address).u64(section.address);
      out.u64(section.size).u64(section.size).u64(section.alignment);
    }
    return out.toArray();
  }

  private static int permissions(Section section) {
    return 4
        | ((section.flags & Elf.WRITABLE) != 0 ? 2 : 0)
        | ((section.flags & Elf.EXECUTABLE) != 0 ? 1 : 0);
  }
}
