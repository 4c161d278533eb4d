package gpucc.runtime;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import gpucc.emulator.Dim3;
import gpucc.emulator.memory.NativeMemory;
import java.util.Arrays;

/** The arguments of a C call, by position. {@code table} holds the address of each. */
record Arguments(long table) {
  /** Where the argument itself lies, which is how to read a structure passed by value. */
  long address(int index) {
    return NativeMemory.getLong(table + 8L * index);
  }

  int integer(int index) {
    return NativeMemory.getInt(address(index));
  }

  /** A pointer or a size. */
  long word(int index) {
    return NativeMemory.getLong(address(index));
  }

  /** A pointer that must not be null. */
  long pointer(int index) {
    HipError.INVALID_VALUE.unless(word(index) != 0);
    return word(index);
  }

  Dim3 dim3(int index) {
    return dim3At(address(index));
  }

  static Dim3 dim3At(long at) {
    return new Dim3(
        NativeMemory.getInt(at), NativeMemory.getInt(at + 4), NativeMemory.getInt(at + 8));
  }

  /** A symbol's name, one character for each byte, as code objects are read. */
  String name(int index) {
    return new String(text(index), ISO_8859_1);
  }

  String path(int index) {
    return new String(text(index), UTF_8);
  }

  private byte[] text(int index) {
    long start = pointer(index);
    int length = 0;
    while (NativeMemory.get(start + length, 1) != 0) length++;
    return NativeMemory.read(start, length);
  }

  void setInteger(int index, int value) {
    NativeMemory.putInt(pointer(index), value);
  }

  void setWord(int index, long value) {
    NativeMemory.putLong(pointer(index), value);
  }

  /** Fills a buffer whose size is the next argument. */
  void setString(int index, String text) {
    int room = integer(index + 1);
    HipError.INVALID_VALUE.unless(room > 0);
    byte[] bytes = Arrays.copyOf(text.getBytes(UTF_8), Math.min(room, text.length() + 1));
    bytes[bytes.length - 1] = 0;
    NativeMemory.write(pointer(index), bytes);
  }
}
