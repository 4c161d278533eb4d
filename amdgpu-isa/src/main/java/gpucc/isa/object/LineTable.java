package gpucc.isa.object;

import gpucc.isa.SourceLine;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The DWARF 4 or 5 line table of a code object. It is read only when a line is asked for. */
public final class LineTable {
  static final int COPY = 1;
  static final int ADVANCE_PC = 2;
  static final int ADVANCE_LINE = 3;
  static final int SET_FILE = 4;
  static final int SET_COLUMN = 5;
  static final int CONST_ADD_PC = 8;
  static final int FIXED_ADVANCE_PC = 9;
  static final int END_SEQUENCE = 1;
  static final int SET_ADDRESS = 2;

  /** From this address the code belongs to the line; null ends a sequence. */
  record Row(long address, @Nullable SourceLine line) {}

  private final ByteBuffer units;
  private final ByteBuffer strings;

  private LineTable(ByteBuffer units, ByteBuffer strings) {
    this.units = units;
    this.strings = strings;
  }

  static LineTable read(Map<String, ByteBuffer> sections) {
    ByteBuffer empty = ByteBuffer.allocate(0);
    return new LineTable(
        sections.getOrDefault(".debug_line", empty),
        sections.getOrDefault(".debug_line_str", empty));
  }

  @Nullable SourceLine lineAt(long address) {
    List<Row> rows = new ArrayList<>();
    ByteBuffer in = units.duplicate().order(ByteOrder.LITTLE_ENDIAN);
    try {
      while (in.hasRemaining()) {
        int length = in.getInt();
        readUnit(in.slice(in.position(), length).order(ByteOrder.LITTLE_ENDIAN), rows);
        in.position(in.position() + length);
      }
    } catch (IndexOutOfBoundsException
        | BufferUnderflowException
        | IllegalArgumentException
        | ArithmeticException _) {
      // The report that wants the line matters more than a table in a form that is not known.
      return null;
    }
    for (int i = 0; i + 1 < rows.size(); i++) {
      SourceLine line = rows.get(i).line();
      if (line != null && rows.get(i).address() <= address && address < rows.get(i + 1).address()) {
        return line.line() == 0 ? null : line;
      }
    }
    return null;
  }

  private void readUnit(ByteBuffer in, List<Row> rows) {
    int version = in.getShort();
    if (version >= 5) in.getShort();
    int programStart = in.getInt() + in.position();
    int unit = in.get();
    if (version >= 4) in.get();
    in.get();
    int lineBase = in.get();
    int lineRange = in.get() & 0xff;
    int opcodeBase = in.get() & 0xff;
    int operandCounts = in.position() - 1;
    in.position(operandCounts + opcodeBase);
    List<String> files = version >= 5 ? entries(in, entries(in, List.of())) : oldEntries(in);
    in.position(programStart);
    long address = 0;
    int file = 1;
    int line = 1;
    int column = 0;
    while (in.hasRemaining()) {
      int opcode = in.get() & 0xff;
      if (opcode >= opcodeBase) {
        address += (long) unit * ((opcode - opcodeBase) / lineRange);
        line += lineBase + (opcode - opcodeBase) % lineRange;
        opcode = COPY;
      }
      switch (opcode) {
        case 0 -> {
          int next = leb(in, false) + in.position();
          int extended = in.get();
          if (extended == SET_ADDRESS) address = in.getLong();
          if (extended == END_SEQUENCE) {
            rows.add(new Row(address, null));
            file = 1;
            line = 1;
            column = 0;
          }
          in.position(Math.max(next, in.position()));
        }
        case COPY -> rows.add(new Row(address, new SourceLine(files.get(file), line, column)));
        case ADVANCE_PC -> address += (long) unit * leb(in, false);
        case ADVANCE_LINE -> line += leb(in, true);
        case SET_FILE -> file = leb(in, false);
        case SET_COLUMN -> column = leb(in, false);
        case CONST_ADD_PC -> address += (long) unit * ((255 - opcodeBase) / lineRange);
        case FIXED_ADVANCE_PC -> address += in.getChar();
        default -> {
          for (int i = in.get(operandCounts + opcode); i > 0; i--) leb(in, false);
        }
      }
    }
  }

  /** The files of a header before version 5, which count from 1. */
  private static List<String> oldEntries(ByteBuffer in) {
    List<String> directories = new ArrayList<>(List.of(""));
    for (String name = string(in); !name.isEmpty(); name = string(in)) directories.add(name);
    List<String> files = new ArrayList<>(List.of(""));
    for (String name = string(in); !name.isEmpty(); name = string(in)) {
      files.add(path(name, leb(in, false), directories));
      leb(in, false);
      leb(in, false);
    }
    return files;
  }

  /** The directories or files of a version 5 header. */
  private List<String> entries(ByteBuffer in, List<String> directories) {
    int[] formats = new int[2 * (in.get() & 0xff)];
    for (int i = 0; i < formats.length; i++) formats[i] = leb(in, false);
    List<String> entries = new ArrayList<>();
    for (int count = leb(in, false); count > 0 && formats.length > 0; count--) {
      String name = "";
      int directory = 0;
      for (int i = 0; i < formats.length; i += 2) {
        switch (formats[i + 1]) {
          case 0x08 -> name = string(in); // DW_FORM_string
          case 0x1f -> name = Bytes.readTerminated(strings, in.getInt()); // DW_FORM_line_strp
          case 0x0f -> directory = leb(in, false); // DW_FORM_udata
          case 0x1e -> in.position(in.position() + 16); // DW_FORM_data16
          default -> throw new IllegalArgumentException();
        }
      }
      entries.add(path(name, directory, directories));
    }
    return entries;
  }

  /** Directory 0 is where the compiler ran, so a name stays as the user gave it. */
  private static String path(String name, int directory, List<String> directories) {
    return directory == 0 || name.startsWith("/") ? name : directories.get(directory) + "/" + name;
  }

  private static String string(ByteBuffer in) {
    String text = Bytes.readTerminated(in, in.position());
    in.position(in.position() + text.length() + 1);
    return text;
  }

  private static int leb(ByteBuffer in, boolean signed) {
    long value = 0;
    for (int shift = 0; ; shift += 7) {
      byte next = in.get();
      value |= (next & 0x7fL) << shift;
      if (next >= 0) return (int) (signed && next >= 0x40 ? value | -128L << shift : value);
    }
  }
}
