package gpucc.emulator.host;

import gpucc.emulator.PrintSink;
import gpucc.emulator.memory.Allocation;
import gpucc.emulator.memory.DeviceMemory;
import gpucc.emulator.memory.NativeMemory;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Buffered {@code printf}. The buffer starts with the bytes used and the capacity. Each record has
 * a control word, the format or its hash, and the arguments; the host prints them after the launch.
 */
public final class PrintfBuffer {
  private static final int HEADER_BYTES = 8;
  private static final int CAPACITY = 8 << 20;
  private static final int STANDARD_ERROR = 1;
  private static final int CONSTANT_FORMAT = 2;

  private final long address;

  public PrintfBuffer(DeviceMemory memory) {
    address = memory.allocate(HEADER_BYTES + CAPACITY, Allocation.Kind.RUNTIME).address();
    NativeMemory.putInt(address + 4, CAPACITY);
  }

  public long address() {
    return address;
  }

  /**
   * Prints the records and empties the buffer.
   *
   * @param formats the code object's {@code amdhsa.printf} entries, each {@code 0:0:HASH,FORMAT}
   */
  public void drain(List<String> formats, PrintSink output) {
    int used = Math.clamp(NativeMemory.getInt(address), 0, CAPACITY);
    if (used == 0) return;
    ByteBuffer records =
        ByteBuffer.wrap(NativeMemory.read(address + HEADER_BYTES, used))
            .order(ByteOrder.LITTLE_ENDIAN);
    NativeMemory.putInt(address, 0);
    NativeMemory.write(address + HEADER_BYTES, new byte[used]);
    Map<Long, String> byHash = byHash(formats);
    int at = 0;
    while (at + 12 <= used) {
      int control = records.getInt(at);
      int size = control >>> 2;
      if (size < 12 || size > used - at) break; // A fault cut the record short.
      ByteBuffer record = records.slice(at + 4, size - 4).order(ByteOrder.LITTLE_ENDIAN);
      String format =
          (control & CONSTANT_FORMAT) != 0
              ? byHash.getOrDefault(record.getLong(), "(printf with an unknown format)\n")
              : PrintfFormatter.string(record);
      output.write(PrintfFormatter.format(format, record), (control & STANDARD_ERROR) != 0);
      at += size;
    }
  }

  private static Map<Long, String> byHash(List<String> formats) {
    Map<Long, String> byHash = new HashMap<>();
    for (String entry : formats) {
      int comma = entry.indexOf(',');
      if (entry.startsWith("0:0:") && comma > 4) {
        byHash.put(Long.parseUnsignedLong(entry, 4, comma, 16), entry.substring(comma + 1));
      }
    }
    return byHash;
  }
}
