package gpucc.isa.object;

import gpucc.isa.object.ElfFile.Section;
import gpucc.isa.program.Function;
import gpucc.isa.program.Kernel;
import gpucc.isa.program.Program;
import gpucc.isa.program.Variable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Assembles and links a program into a code object v5: a shared object that ROCm's loader takes.
 */
public final class CodeObjectWriter {
  private static final int DYNAMIC_ENTRIES = 9;

  private record Symbol(
      String name, Section section, long offset, long size, int type, boolean exported) {
    long address() {
      return section.address + offset;
    }
  }

  private final Program program;
  private final ElfFile file = new ElfFile();
  private final Section note = file.add(".note", Elf.SECTION_NOTE, Elf.ALLOCATED);
  private final Section exports = file.add(".dynsym", Elf.SECTION_DYNAMIC_SYMBOLS, Elf.ALLOCATED);
  private final Section hash = file.add(".hash", Elf.SECTION_HASH, Elf.ALLOCATED);
  private final Section exportNames = file.add(".dynstr", Elf.SECTION_STRINGS, Elf.ALLOCATED);
  private final Section relocations = file.add(".rela.dyn", Elf.SECTION_RELOCATIONS, Elf.ALLOCATED);
  private final Section readOnly = file.add(".rodata", Elf.SECTION_DATA, Elf.ALLOCATED);
  private final Section text = file.add(".text", Elf.SECTION_DATA, Elf.ALLOCATED | Elf.EXECUTABLE);
  private final Section dynamic =
      file.add(".dynamic", Elf.SECTION_DYNAMIC, Elf.ALLOCATED | Elf.WRITABLE);
  private final Section data = file.add(".data", Elf.SECTION_DATA, Elf.ALLOCATED | Elf.WRITABLE);
  private final Section zeros = file.add(".bss", Elf.SECTION_ZEROS, Elf.ALLOCATED | Elf.WRITABLE);
  private final Map<String, Symbol> symbols = new LinkedHashMap<>();

  private CodeObjectWriter(Program program) {
    this.program = program;
  }

  /**
   * The file's bytes.
   *
   * @throws IllegalArgumentException if a symbol is undefined or an instruction cannot be encoded
   */
  public static byte[] write(Program program) {
    return new CodeObjectWriter(program).write();
  }

  private byte[] write() {
    TextSection code = placeFunctions();
    placeVariables();
    List<Symbol> exported = new ArrayList<>();
    List<Symbol> all = new ArrayList<>();
    for (Symbol symbol : symbols.values()) (symbol.exported() ? exported : all).add(symbol);
    all.addAll(exported);
    byte[] metadata = MetadataFormats.pack(Metadata.of(program));
    note.set(
        new Bytes()
            .u32(7)
            .u32(metadata.length)
            .u32(Elf.NOTE_METADATA)
            .terminated("AMDGPU")
            .align(4)
            .bytes(metadata)
            .align(4)
            .toArray());
    note.alignment = 4;
    writeHash(exported);
    // Once for the sizes, and again when the addresses are known.
    writeSymbols(exported, exports, exportNames);
    dynamic.size = 16 * DYNAMIC_ENTRIES;
    file.layOut();
    writeSymbols(exported, exports, exportNames);
    text.set(code.link(text.address, name -> symbol(name).address()));
    writeData();
    writeDynamic();
    file.add(".comment", Elf.SECTION_DATA, 0)
        .set(new Bytes().terminated(CodeObject.PRODUCER).toArray());
    if (!code.lines().isEmpty()) LineTableWriter.write(file, code.lines(), text.address);
    writeSymbols(
        all,
        file.add(".symtab", Elf.SECTION_SYMBOLS, 0),
        file.add(".strtab", Elf.SECTION_STRINGS, 0));
    return file.write(program.target());
  }

  private void define(Symbol symbol) {
    if (symbols.put(symbol.name(), symbol) != null) {
      throw new IllegalArgumentException("duplicate device symbol '" + symbol.name() + "'");
    }
  }

  private Symbol symbol(String name) {
    Symbol symbol = symbols.get(name);
    if (symbol == null) {
      throw new IllegalArgumentException("undefined device symbol '" + name + "'");
    }
    return symbol;
  }

  private TextSection placeFunctions() {
    TextSection code = new TextSection(program.target());
    for (Function function : program.functions()) {
      int start = code.add(function);
      define(
          new Symbol(
              function.name(),
              text,
              start,
              code.size() - start,
              Elf.SYMBOL_FUNCTION,
              function.exported()));
      if (function.kernel() == null) continue;
      long offset = readOnly.reserve(Descriptors.SIZE, Descriptors.SIZE);
      define(
          new Symbol(
              function.name() + ".kd",
              readOnly,
              offset,
              Descriptors.SIZE,
              Elf.SYMBOL_OBJECT,
              true));
    }
    code.pad();
    text.reserve(code.size(), TextSection.KERNEL_ALIGNMENT);
    return code;
  }

  private void placeVariables() {
    for (Variable variable : program.variables()) {
      Section section =
          switch (Placement.of(variable)) {
            case READ_ONLY -> readOnly;
            case DATA -> data;
            case ZEROS -> zeros;
          };
      long offset = section.reserve(variable.size(), variable.alignment());
      define(
          new Symbol(
              variable.name(),
              section,
              offset,
              variable.size(),
              Elf.SYMBOL_OBJECT,
              variable.exported()));
      relocations.size += (long) Elf.RELOCATION_SIZE * variable.pointers().size();
    }
  }

  private void writeData() {
    readOnly.bytes = new byte[Math.toIntExact(readOnly.size)];
    data.bytes = new byte[Math.toIntExact(data.size)];
    for (Function function : program.functions()) {
      Kernel kernel = function.kernel();
      if (kernel == null) continue;
      Symbol place = symbol(function.name() + ".kd");
      long entry = symbol(function.name()).address() - place.address();
      byte[] descriptor = Descriptors.encode(kernel.descriptor(), entry, program.target());
      System.arraycopy(descriptor, 0, readOnly.bytes, (int) place.offset(), descriptor.length);
    }
    Bytes entries = new Bytes();
    for (Variable variable : program.variables()) {
      Symbol place = symbol(variable.name());
      if (place.section() == zeros) continue;
      variable.data().get(0, place.section().bytes, (int) place.offset(), variable.data().limit());
      for (Variable.Pointer pointer : variable.pointers()) {
        entries.u64(place.address() + pointer.offset()).u64(Elf.RELOCATION_RELATIVE64);
        entries.u64(symbol(pointer.symbol()).address() + pointer.addend());
      }
    }
    relocations.set(entries.toArray());
    relocations.link = exports.index;
    relocations.entrySize = Elf.RELOCATION_SIZE;
  }

  /** Writes a symbol table, in which local symbols come first, and its strings. */
  private static void writeSymbols(List<Symbol> list, Section table, Section strings) {
    Bytes entries = new Bytes().padTo(Elf.SYMBOL_SIZE);
    Bytes names = new Bytes().u8(0);
    table.info = 1;
    for (Symbol symbol : list) {
      entries.u32(names.size()).u8(symbol.type() | (symbol.exported() ? Elf.SYMBOL_GLOBAL : 0));
      entries.u8(symbol.exported() ? Elf.SYMBOL_PROTECTED : 0).u16(symbol.section().index);
      entries.u64(symbol.address()).u64(symbol.size());
      names.terminated(symbol.name());
      if (!symbol.exported()) table.info++;
    }
    table.set(entries.toArray());
    table.link = strings.index;
    table.entrySize = Elf.SYMBOL_SIZE;
    strings.set(names.toArray());
  }

  private void writeHash(List<Symbol> exported) {
    int count = exported.size() + 1;
    int[] buckets = new int[count];
    Bytes chains = new Bytes().u32(0);
    for (int i = 1; i < count; i++) {
      String name = exported.get(i - 1).name();
      int code = 0;
      for (int j = 0; j < name.length(); j++) {
        code = (code << 4) + name.charAt(j);
        code = (code ^ (code >>> 24 & 0xf0)) & 0x0fffffff;
      }
      chains.u32(buckets[code % count]);
      buckets[code % count] = i;
    }
    Bytes out = new Bytes().u32(count).u32(count);
    for (int bucket : buckets) out.u32(bucket);
    hash.set(out.bytes(chains.toArray()).toArray());
    hash.link = exports.index;
    hash.entrySize = 4;
  }

  private void writeDynamic() {
    Bytes out = new Bytes();
    out.u64(4).u64(hash.address); // DT_HASH
    out.u64(5).u64(exportNames.address).u64(10).u64(exportNames.size); // DT_STRTAB, DT_STRSZ
    out.u64(6).u64(exports.address).u64(11).u64(Elf.SYMBOL_SIZE); // DT_SYMTAB, DT_SYMENT
    if (relocations.size > 0) {
      out.u64(7).u64(relocations.address).u64(8).u64(relocations.size); // DT_RELA, DT_RELASZ
      out.u64(9).u64(Elf.RELOCATION_SIZE); // DT_RELAENT
    }
    dynamic.set(out.padTo(dynamic.size).toArray());
    dynamic.link = exportNames.index;
    dynamic.entrySize = 16;
  }
}
