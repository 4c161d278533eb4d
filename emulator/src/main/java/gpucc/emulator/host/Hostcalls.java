package gpucc.emulator.host;

import gpucc.emulator.PrintSink;
import gpucc.emulator.memory.Allocation;
import gpucc.emulator.memory.DeviceMemory;
import gpucc.emulator.memory.NativeMemory;
import gpucc.emulator.wave.WaveFault;
import java.io.ByteArrayOutputStream;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The host's end of ROCm's hostcall protocol, which clang's {@code printf} and {@code malloc} use.
 * A wave pops a packet from the free stack, fills eight words for each lane, pushes it on the ready
 * stack and sleeps until the host clears its ready flag. A printf message spans several packets.
 */
public final class Hostcalls {
  // The buffer's fields.
  private static final int HEADERS = 0;
  private static final int PAYLOADS = 8;
  private static final int DOORBELL = 16;
  private static final int FREE_STACK = 24;
  private static final int READY_STACK = 32;
  private static final int INDEX_MASK = 40;

  // A packet header's fields, after the link to the next packet.
  private static final int ACTIVE_LANES = 8;
  private static final int SERVICE = 16;
  private static final int CONTROL = 20;
  private static final int HEADER_BYTES = 24;

  private static final int LANE_BYTES = 64;
  private static final int PAYLOAD_BYTES = 64 * LANE_BYTES;

  /** A wave that is answered runs on at once, so few hold a packet at a time. */
  private static final int PACKETS = 256;

  private static final int PRINTF_SERVICE = 2;
  private static final int MEMORY_SERVICE = 3;

  private record Printed(byte[] text, boolean standardError) {}

  private final DeviceMemory memory;
  private final long buffer;
  private final long headers;
  private final long payloads;
  private final Map<Long, ByteArrayOutputStream> messages = new HashMap<>();
  private final Map<Long, Long> slabs = new HashMap<>();
  private final List<Printed> printed = new ArrayList<>();
  private long nextMessage;

  public Hostcalls(DeviceMemory memory) {
    this.memory = memory;
    buffer = allocate(64);
    headers = allocate((long) PACKETS * HEADER_BYTES);
    payloads = allocate((long) PACKETS * PAYLOAD_BYTES);
    NativeMemory.putLong(buffer + HEADERS, headers);
    NativeMemory.putLong(buffer + PAYLOADS, payloads);
    NativeMemory.putLong(buffer + DOORBELL, allocate(64));
    NativeMemory.putLong(buffer + INDEX_MASK, PACKETS - 1);
    // The bits above the index are a tag; packet 0 needs one, or its pointer would be null.
    for (int i = 1; i < PACKETS; i++) NativeMemory.putLong(header(i), i == 1 ? PACKETS : i - 1);
    NativeMemory.putLong(buffer + FREE_STACK, PACKETS - 1);
  }

  private long allocate(long bytes) {
    return memory.allocate(bytes, Allocation.Kind.RUNTIME).address();
  }

  public long address() {
    return buffer;
  }

  /** Answers all packets that are ready, and says whether there were any. */
  public synchronized boolean serve() {
    long packet = NativeMemory.getLong(buffer + READY_STACK);
    while (packet != 0 && !NativeMemory.compareAndSet(buffer + READY_STACK, 8, packet, 0)) {
      packet = NativeMemory.getLong(buffer + READY_STACK);
    }
    boolean any = packet != 0;
    while (packet != 0) {
      long header = header(packet);
      long payload = payloads + (packet & PACKETS - 1) * PAYLOAD_BYTES;
      packet = NativeMemory.getLong(header);
      int service = NativeMemory.getInt(header + SERVICE);
      for (long m = NativeMemory.getLong(header + ACTIVE_LANES); m != 0; m &= m - 1) {
        long words = payload + (long) Long.numberOfTrailingZeros(m) * LANE_BYTES;
        switch (service) {
          case PRINTF_SERVICE -> appendToMessage(words);
          case MEMORY_SERVICE -> allocateOrFree(words);
          default -> throw WaveFault.illegal("hostcall service " + service + " is not supported");
        }
      }
      VarHandle.fullFence();
      NativeMemory.putInt(header + CONTROL, 0);
    }
    return any;
  }

  /** Hands over the text of the messages that have ended. */
  public synchronized void drain(PrintSink output) {
    for (Printed message : printed) output.write(message.text, message.standardError);
    printed.clear();
  }

  private long header(long packet) {
    return headers + (packet & PACKETS - 1) * HEADER_BYTES;
  }

  /** The first word has flags for begin and end, the count of words that follow, and an id. */
  private void appendToMessage(long words) {
    long descriptor = NativeMemory.getLong(words);
    long id = (descriptor & 1) != 0 ? nextMessage++ : descriptor >>> 8;
    ByteArrayOutputStream message = messages.computeIfAbsent(id, _ -> new ByteArrayOutputStream());
    message.writeBytes(NativeMemory.read(words + 8, 8 * (int) (descriptor >> 5 & 7)));
    if ((descriptor & 2) == 0) {
      NativeMemory.putLong(words, id << 8 | (descriptor & 0xfe));
      return;
    }
    messages.remove(id);
    ByteBuffer data = ByteBuffer.wrap(message.toByteArray()).order(ByteOrder.LITTLE_ENDIAN);
    boolean standardError = data.hasRemaining() && (data.getLong() & 1) != 0;
    byte[] text = PrintfFormatter.format(PrintfFormatter.string(data), data);
    printed.add(new Printed(text, standardError));
    NativeMemory.putLong(words, text.length);
  }

  /** The device's allocator asks for slabs, and finds a block's slab by rounding down to 2 MiB. */
  private void allocateOrFree(long words) {
    long address = NativeMemory.getLong(words);
    if (address != 0) {
      Long start = slabs.remove(address);
      if (start != null) memory.free(start);
      return;
    }
    long alignment = 2 << 20;
    try {
      long start = allocate(NativeMemory.getLong(words + 8) + alignment);
      address = start + alignment - 1 & -alignment;
      slabs.put(address, start);
    } catch (OutOfMemoryError e) {
      address = 0;
    }
    NativeMemory.putLong(words, address);
  }
}
