package gpucc.isa.object;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;

/** A growing little-endian byte sequence. Text has one byte for each character, as in sources. */
final class Bytes {
  private final ByteArrayOutputStream out = new ByteArrayOutputStream();

  int size() {
    return out.size();
  }

  Bytes u8(int value) {
    out.write(value);
    return this;
  }

  Bytes u16(int value) {
    return u8(value).u8(value >> 8);
  }

  Bytes u32(int value) {
    return u16(value).u16(value >> 16);
  }

  Bytes u64(long value) {
    return u32((int) value).u32((int) (value >> 32));
  }

  Bytes leb(long value, boolean signed) {
    while (true) {
      int low = (int) value & 0x7f;
      value >>= 7;
      if (value == (signed && low >= 0x40 ? -1 : 0)) return u8(low);
      u8(low | 0x80);
    }
  }

  Bytes bytes(byte[] bytes) {
    out.writeBytes(bytes);
    return this;
  }

  Bytes text(String text) {
    return bytes(text.getBytes(ISO_8859_1));
  }

  Bytes terminated(String text) {
    return text(text).u8(0);
  }

  Bytes padTo(long size) {
    return bytes(new byte[Math.toIntExact(size - size())]);
  }

  Bytes align(int alignment) {
    return padTo(Elf.align(size(), alignment));
  }

  byte[] toArray() {
    return out.toByteArray();
  }

  static byte[] read(ByteBuffer buffer, int offset, int length) {
    ByteBuffer part = buffer.slice(offset, length);
    byte[] bytes = new byte[length];
    part.get(bytes);
    return bytes;
  }

  /** The text from an offset to the next zero byte. */
  static String readTerminated(ByteBuffer buffer, int offset) {
    int end = offset;
    while (buffer.get(end) != 0) end++;
    return new String(read(buffer, offset, end - offset), ISO_8859_1);
  }
}
