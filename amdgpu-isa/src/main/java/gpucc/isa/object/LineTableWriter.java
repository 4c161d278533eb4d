package gpucc.isa.object;

import gpucc.isa.SourceLine;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Writes a DWARF 4 line table, and the one compilation unit through which debuggers find it. */
final class LineTableWriter {
  private static final int VERSION = 4;
  private static final byte[] OPERAND_COUNTS = {0, 1, 1, 1, 1, 0, 0, 0, 1, 0, 0, 1};

  private LineTableWriter() {}

  /** Adds the sections. The rows' addresses count from {@code base}. */
  static void write(ElfFile file, List<LineTable.Row> rows, long base) {
    Map<String, Integer> files = new LinkedHashMap<>();
    byte[] program = program(rows, base, files);
    // Instruction length, operations per instruction, is_stmt, line base and range, opcode base.
    Bytes header = new Bytes().u8(1).u8(1).u8(1).u8(-5).u8(14).u8(OPERAND_COUNTS.length + 1);
    header.bytes(OPERAND_COUNTS).u8(0);
    for (String path : files.keySet()) header.terminated(path).u8(0).u8(0).u8(0);
    header.u8(0);
    section(
        file,
        ".debug_line",
        unit(new Bytes().u16(VERSION).u32(header.size()).bytes(header.toArray()).bytes(program)));

    // A compile_unit without children: stmt_list as sec_offset, name as string, low_pc and high_pc.
    byte[] abbreviation = {1, 0x11, 0, 0x10, 0x17, 0x03, 0x08, 0x11, 0x01, 0x12, 0x01, 0, 0, 0};
    section(file, ".debug_abbrev", abbreviation);
    Bytes info =
        new Bytes()
            .u16(VERSION)
            .u32(0)
            .u8(8)
            .u8(1)
            .u32(0)
            .terminated(files.keySet().iterator().next());
    section(file, ".debug_info", unit(info.u64(base).u64(base + rows.getLast().address())));
  }

  private static void section(ElfFile file, String name, byte[] bytes) {
    file.add(name, Elf.SECTION_DATA, 0).set(bytes);
  }

  private static byte[] unit(Bytes body) {
    return new Bytes().u32(body.size()).bytes(body.toArray()).toArray();
  }

  private static byte[] program(List<LineTable.Row> rows, long base, Map<String, Integer> files) {
    Bytes out = new Bytes();
    SourceLine previous = null;
    long address = 0;
    for (LineTable.Row row : rows) {
      if (previous == null) {
        out.u8(0).u8(9).u8(LineTable.SET_ADDRESS).u64(base + row.address());
      } else {
        out.u8(LineTable.ADVANCE_PC).leb(row.address() - address, false);
      }
      address = row.address();
      SourceLine line = row.line();
      if (line == null) {
        out.u8(0).u8(1).u8(LineTable.END_SEQUENCE);
      } else {
        if (previous == null || !previous.file().equals(line.file())) {
          out.u8(LineTable.SET_FILE)
              .leb(files.computeIfAbsent(line.file(), _ -> files.size() + 1), false);
        }
        out.u8(LineTable.ADVANCE_LINE)
            .leb(line.line() - (previous == null ? 1 : previous.line()), true);
        out.u8(LineTable.SET_COLUMN).leb(line.column(), false).u8(LineTable.COPY);
      }
      previous = line;
    }
    return out.toArray();
  }
}
