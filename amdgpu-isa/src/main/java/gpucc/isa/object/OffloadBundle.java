package gpucc.isa.object;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import gpucc.isa.Target;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;

/** Clang's offload bundle, the fat binary that holds one code object for each target. */
public final class OffloadBundle {
  /** The alignment of a bundle in memory, and of the code objects within it. */
  public static final int ALIGNMENT = 4096;

  private static final String MAGIC = "__CLANG_OFFLOAD_BUNDLE__";
  private static final String HOST = "host-x86_64-unknown-linux-gnu-";
  private static final String TRIPLE = "-amdgcn-amd-amdhsa--";

  /** A code object, from index 0 to the buffer's limit, with a target id such as {@code gfx942}. */
  public record Entry(String targetId, ByteBuffer code) {
    public static Entry of(Target target, byte[] code) {
      return new Entry(target.toString(), ByteBuffer.wrap(code));
    }
  }

  private OffloadBundle() {}

  public static byte[] write(List<Entry> entries) {
    List<String> ids = new ArrayList<>(List.of(HOST));
    for (Entry entry : entries) ids.add("hipv4" + TRIPLE + entry.targetId());
    long offset = MAGIC.length() + 8L;
    for (String id : ids) offset += 24 + id.length();
    Bytes out = new Bytes().text(MAGIC).u64(ids.size());
    for (int i = 0; i < ids.size(); i++) {
      int size = i == 0 ? 0 : entries.get(i - 1).code().limit();
      offset = Elf.align(offset, ALIGNMENT);
      out.u64(offset).u64(size).u64(ids.get(i).length()).text(ids.get(i));
      offset += size;
    }
    for (Entry entry : entries) {
      out.align(ALIGNMENT).bytes(Bytes.read(entry.code(), 0, entry.code().limit()));
    }
    return out.toArray();
  }

  /** Whether the bytes start as a bundle does, compressed or not. */
  public static boolean isBundle(ByteBuffer bytes) {
    return startsWith(bytes, "CCOB") || startsWith(bytes, MAGIC);
  }

  private static boolean startsWith(ByteBuffer bytes, String text) {
    return bytes.limit() >= text.length() && text(bytes, 0, text.length()).equals(text);
  }

  private static String text(ByteBuffer bytes, int offset, int length) {
    return new String(Bytes.read(bytes, offset, length), ISO_8859_1);
  }

  /**
   * The AMDGPU entries, as views of the buffer, which may go on past the bundle's end.
   *
   * @throws IllegalArgumentException with the reason, if it is not a valid bundle
   */
  public static List<Entry> read(ByteBuffer bundle) {
    if (startsWith(bundle, "CCOB")) {
      throw new IllegalArgumentException("it is compressed; build it with --no-offload-compress");
    }
    if (!startsWith(bundle, MAGIC)) {
      throw new IllegalArgumentException("it is not an offload bundle");
    }
    ByteBuffer in = bundle.duplicate().order(ByteOrder.LITTLE_ENDIAN);
    List<Entry> entries = new ArrayList<>();
    try {
      int at = MAGIC.length() + 8;
      for (long i = in.getLong(MAGIC.length()); i > 0; i--) {
        String id = text(in, at + 24, Math.toIntExact(in.getLong(at + 16)));
        int triple = id.indexOf(TRIPLE);
        if (triple >= 0) {
          ByteBuffer code =
              in.slice(Math.toIntExact(in.getLong(at)), Math.toIntExact(in.getLong(at + 8)));
          entries.add(new Entry(id.substring(triple + TRIPLE.length()), code));
        }
        at += 24 + id.length();
      }
    } catch (IndexOutOfBoundsException | ArithmeticException e) {
      throw new IllegalArgumentException("it is truncated or damaged", e);
    }
    return entries;
  }
}
