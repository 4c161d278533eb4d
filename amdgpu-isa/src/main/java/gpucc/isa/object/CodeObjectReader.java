package gpucc.isa.object;

import gpucc.isa.Processor;
import gpucc.isa.Target;
import gpucc.isa.program.KernelDescriptor;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Parses the ELF file of a {@link CodeObject}. */
final class CodeObjectReader {
  private final ByteBuffer file;
  private final List<CodeObject.Segment> segments = new ArrayList<>();
  private final List<CodeObject.Relocation> relocations = new ArrayList<>();
  private final Map<String, CodeObject.Symbol> exported = new LinkedHashMap<>();
  private final List<CodeObject.Symbol> symbols = new ArrayList<>();
  private final Map<String, ByteBuffer> dataSections = new HashMap<>();
  private Map<String, Object> metadata = Map.of();

  CodeObjectReader(ByteBuffer file) {
    this.file = slice(file, 0, file.limit());
  }

  private static ByteBuffer slice(ByteBuffer buffer, long offset, long length) {
    return buffer
        .slice(Math.toIntExact(offset), Math.toIntExact(length))
        .order(ByteOrder.LITTLE_ENDIAN);
  }

  CodeObject read() {
    if (file.getInt(0) != Elf.MAGIC
        || file.getShort(18) != Elf.MACHINE_AMDGPU
        || file.get(7) != Elf.OS_ABI_HSA) {
      throw new IllegalArgumentException("it is not an AMDGPU code object");
    }
    if (file.getShort(16) != Elf.TYPE_SHARED) {
      throw new IllegalArgumentException("it has not been linked");
    }
    int version = file.get(8) + Elf.ABI_VERSION_BIAS;
    if (version < 4 || version > 6) {
      throw new IllegalArgumentException("code object v" + version + " is not supported");
    }
    Target target = target(file.getInt(48));
    readSegments();
    readSections();
    List<CodeObject.Entry> kernels = new ArrayList<>();
    for (Object element : Metadata.list(metadata, Metadata.KERNELS)) {
      CodeObject.Entry entry = kernel(Metadata.map(element), target);
      kernels.add(entry);
      target = target.withWaveSize(entry.kernel().descriptor().waveSize());
    }
    List<String> formats = new ArrayList<>();
    for (Object format : Metadata.list(metadata, Metadata.PRINTF)) formats.add(format.toString());
    symbols.addAll(exported.values());
    return new CodeObject(
        target,
        version,
        segments,
        relocations,
        symbols,
        kernels,
        formats,
        LineTable.read(dataSections),
        isFromGpucc());
  }

  private boolean isFromGpucc() {
    ByteBuffer comment = dataSections.getOrDefault(".comment", ByteBuffer.allocate(0));
    String names = StandardCharsets.ISO_8859_1.decode(comment).toString();
    return List.of(names.split("\0", -1)).contains(CodeObject.PRODUCER);
  }

  private static Target target(int flags) {
    for (Processor processor : Processor.values()) {
      if (processor.elfMachine() != (flags & 0xff)) continue;
      Target.Setting[] settings = Target.Setting.values();
      return new Target(
          processor,
          settings[flags >> Elf.XNACK_SHIFT & 3],
          settings[flags >> Elf.SRAMECC_SHIFT & 3],
          Target.of(processor).waveSize());
    }
    throw new IllegalArgumentException(
        "its processor, 0x" + Integer.toHexString(flags & 0xff) + ", is not supported");
  }

  private void readSegments() {
    for (int i = 0; i < file.getChar(56); i++) {
      ByteBuffer header =
          slice(
              file, file.getLong(32) + (long) i * Elf.SEGMENT_HEADER_SIZE, Elf.SEGMENT_HEADER_SIZE);
      if (header.getInt(0) != Elf.SEGMENT_LOAD) continue;
      ByteBuffer bytes = slice(file, header.getLong(8), header.getLong(32));
      int permissions = header.getInt(4);
      segments.add(
          new CodeObject.Segment(
              header.getLong(16),
              header.getLong(40),
              bytes,
              (permissions & 2) != 0,
              (permissions & 1) != 0));
    }
  }

  private ByteBuffer header(int section) {
    return slice(
        file, file.getLong(40) + (long) section * Elf.SECTION_HEADER_SIZE, Elf.SECTION_HEADER_SIZE);
  }

  private ByteBuffer contents(ByteBuffer header) {
    return slice(file, header.getLong(24), header.getLong(32));
  }

  private ByteBuffer linked(ByteBuffer header) {
    return header(header.getInt(40));
  }

  private void readSections() {
    ByteBuffer names = contents(header(file.getChar(62)));
    for (int i = 1; i < file.getChar(60); i++) {
      ByteBuffer header = header(i);
      switch (header.getInt(4)) {
        case Elf.SECTION_SYMBOLS, Elf.SECTION_DYNAMIC_SYMBOLS -> readSymbols(header);
        case Elf.SECTION_RELOCATIONS -> readRelocations(header);
        case Elf.SECTION_NOTE -> readNotes(contents(header));
        case Elf.SECTION_DATA ->
            dataSections.put(Bytes.readTerminated(names, header.getInt(0)), contents(header));
        default -> {}
      }
    }
  }

  private void readSymbols(ByteBuffer header) {
    ByteBuffer table = contents(header);
    ByteBuffer names = contents(linked(header));
    for (int at = 0; at < table.limit(); at += Elf.SYMBOL_SIZE) {
      int type = table.get(at + 4) & 15;
      if ((type != Elf.SYMBOL_FUNCTION && type != Elf.SYMBOL_OBJECT)
          || table.getShort(at + 6) == 0) {
        continue;
      }
      boolean global = table.get(at + 4) >> 4 != 0;
      String name = Bytes.readTerminated(names, table.getInt(at));
      CodeObject.Symbol symbol =
          new CodeObject.Symbol(
              name,
              table.getLong(at + 8),
              table.getLong(at + 16),
              type == Elf.SYMBOL_FUNCTION,
              global);
      if (global) {
        exported.put(name, symbol);
      } else {
        symbols.add(symbol);
      }
    }
  }

  private void readRelocations(ByteBuffer header) {
    if ((header.getLong(8) & Elf.ALLOCATED) == 0) return;
    ByteBuffer entries = contents(header);
    ByteBuffer table = contents(linked(header));
    for (int at = 0; at < entries.limit(); at += Elf.RELOCATION_SIZE) {
      int type = entries.getInt(at + 8);
      long destination = entries.getLong(at + 16);
      if (type == Elf.RELOCATION_ABSOLUTE64) {
        int symbol = entries.getInt(at + 12) * Elf.SYMBOL_SIZE;
        if (table.getShort(symbol + 6) == 0) {
          String name =
              Bytes.readTerminated(contents(linked(linked(header))), table.getInt(symbol));
          throw new IllegalArgumentException("it uses the undefined symbol '" + name + "'");
        }
        destination += table.getLong(symbol + 8);
      } else if (type != Elf.RELOCATION_RELATIVE64) {
        throw new IllegalArgumentException("relocation type " + type + " is not supported");
      }
      relocations.add(new CodeObject.Relocation(entries.getLong(at), destination));
    }
  }

  /** Linking without LTO leaves one note for each input, so their kernels add up. */
  private void readNotes(ByteBuffer notes) {
    for (long at = 0; at < notes.limit(); ) {
      int header = Math.toIntExact(at);
      long start = at + 12 + Elf.align(Integer.toUnsignedLong(notes.getInt(header)), 4);
      long size = Integer.toUnsignedLong(notes.getInt(header + 4));
      if (notes.getInt(header + 8) == Elf.NOTE_METADATA) {
        Map<String, Object> note =
            Metadata.map(
                MetadataFormats.unpack(
                    Bytes.read(notes, Math.toIntExact(start), Math.toIntExact(size))));
        for (String key : List.of(Metadata.KERNELS, Metadata.PRINTF)) {
          List<Object> both = new ArrayList<>(Metadata.list(metadata, key));
          both.addAll(Metadata.list(note, key));
          note.put(key, both);
        }
        metadata = note;
      }
      at = start + Elf.align(size, 4);
    }
  }

  private CodeObject.Entry kernel(Map<String, Object> map, Target target) {
    String name = Metadata.string(map, ".name");
    CodeObject.Symbol symbol = exported.get(Metadata.string(map, ".symbol"));
    for (CodeObject.Segment segment : segments) {
      long offset = symbol == null ? -1 : symbol.address() - segment.address();
      if (offset < 0 || offset >= segment.size()) continue;
      ByteBuffer bytes = slice(segment.bytes(), offset, Descriptors.SIZE);
      KernelDescriptor descriptor = Descriptors.decode(bytes, target);
      long address = segment.address() + offset;
      return new CodeObject.Entry(
          name,
          Metadata.kernel(map, descriptor),
          address,
          address + bytes.getLong(Descriptors.ENTRY_OFFSET),
          Descriptors.preloaded(bytes));
    }
    throw new IllegalArgumentException("the kernel '" + name + "' has no descriptor");
  }
}
