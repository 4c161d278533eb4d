package gpucc.runtime.pointer;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import gpucc.emulator.memory.NativeMemory;
import java.util.Arrays;

/** Points to a C string. */
public record CharPointer(long address) {
  /** One character for each byte, as the names in code objects are read. */
  public String get() {
    int length = 0;
    while (NativeMemory.get(address + length, 1) != 0) length++;
    return new String(NativeMemory.read(address, length), ISO_8859_1);
  }

  /** Cuts the text to fit {@code room} bytes with its terminator. */
  public void set(String text, int room) {
    byte[] whole = text.getBytes(UTF_8);
    byte[] bytes = Arrays.copyOf(whole, Math.min(room, whole.length + 1));
    bytes[bytes.length - 1] = 0;
    NativeMemory.write(address, bytes);
  }
}
