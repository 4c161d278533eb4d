package gpucc.driver.link;

import gpucc.driver.job.Failure;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Finds the relocatable device code in ELF objects and in archives of them. */
final class ObjectFiles {
  private static final String ARCHIVE = "!<arch>\n";
  private static final String THIN_ARCHIVE = "!<thin>\n";
  private static final String ELF64 = "\177ELF\2";
  private static final int MEMBER_HEADER_BYTES = 60;
  private static final int SECTION_HEADER_BYTES = 64;

  /** What a file holds. The linker takes an archive's members only as it needs them. */
  record Contents(List<DeviceObject> objects, boolean isArchive) {}

  private ObjectFiles() {}

  static Contents read(Path file) {
    ByteBuffer bytes;
    try (FileChannel channel = FileChannel.open(file)) {
      bytes =
          channel.map(
              FileChannel.MapMode.READ_ONLY, 0, Math.min(channel.size(), Integer.MAX_VALUE));
    } catch (IOException e) {
      throw Failure.unreadable(file.toString(), e);
    }
    return read(bytes, file);
  }

  static Contents read(ByteBuffer bytes, Path file) {
    List<DeviceObject> objects = new ArrayList<>();
    boolean isArchive = holds(bytes, 0, ARCHIVE) || holds(bytes, 0, THIN_ARCHIVE);
    try {
      if (isArchive) {
        readArchive(bytes, file, objects);
      } else {
        readObject(bytes, file, objects);
      }
    } catch (IndexOutOfBoundsException | NumberFormatException e) {
      return new Contents(List.of(), isArchive); // The linker will say what is wrong with it.
    }
    return new Contents(objects, isArchive);
  }

  /** A thin archive holds only its two tables, whose names have no digit, and names other files. */
  private static void readArchive(ByteBuffer archive, Path file, List<DeviceObject> objects) {
    boolean isThin = holds(archive, 0, THIN_ARCHIVE);
    String longNames = "";
    for (int at = ARCHIVE.length(); at < archive.limit(); at += at & 1) {
      String name = text(archive, at, 16).strip();
      int size = Integer.parseUnsignedInt(text(archive, at + 48, 10).strip());
      at += MEMBER_HEADER_BYTES;
      if (isThin && name.length() > 1 && Character.isDigit(name.charAt(1))) {
        int start = Integer.parseInt(name.substring(1).split("[ /]", -1)[0]);
        objects.addAll(
            read(file.resolveSibling(longNames.substring(start, longNames.indexOf("/\n", start))))
                .objects());
        continue;
      }
      if (isThin && name.equals("//")) longNames = text(archive, at, size);
      readObject(archive.slice(at, size), file, objects);
      at += size;
    }
  }

  private static void readObject(ByteBuffer elf, Path file, List<DeviceObject> objects) {
    if (!holds(elf, 0, ELF64)) return;
    elf.order(ByteOrder.LITTLE_ENDIAN);
    int table = (int) elf.getLong(40);
    // With very many sections, these two numbers move into the first section's header.
    int count = elf.getChar(60) == 0 && table != 0 ? elf.getInt(table + 32) : elf.getChar(60);
    int namesIndex = elf.getChar(62) == 0xffff ? elf.getInt(table + 40) : elf.getChar(62);
    int names = (int) elf.getLong(table + namesIndex * SECTION_HEADER_BYTES + 24);
    for (int i = 0; i < count; i++) {
      int header = table + i * SECTION_HEADER_BYTES;
      if (!holds(elf, names + elf.getInt(header), DeviceObject.SECTION + '\0')) continue;
      byte[] section = copy(elf, (int) elf.getLong(header + 24), (int) elf.getLong(header + 32));
      objects.addAll(DeviceObject.read(section, file.toString()));
    }
  }

  private static boolean holds(ByteBuffer bytes, int at, String expected) {
    return at + expected.length() <= bytes.limit()
        && text(bytes, at, expected.length()).equals(expected);
  }

  private static String text(ByteBuffer bytes, int at, int length) {
    return new String(copy(bytes, at, length), StandardCharsets.UTF_8);
  }

  private static byte[] copy(ByteBuffer bytes, int at, int length) {
    ByteBuffer part = bytes.slice(at, length);
    byte[] copy = new byte[length];
    part.get(copy);
    return copy;
  }
}
