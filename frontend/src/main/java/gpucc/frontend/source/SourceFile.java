package gpucc.frontend.source;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The bytes of one source file. Nothing decodes them, so every encoding survives. */
public final class SourceFile {
  private final String name;
  private final byte[] bytes;
  private final boolean bundled;
  private boolean isInstalled;
  private int @Nullable [] lineStarts;
  private @Nullable Location includedAt;
  private final TreeMap<Integer, Position> renumberings = new TreeMap<>();

  /** Takes the bytes over, less a UTF-8 byte order mark. */
  public SourceFile(String name, byte[] bytes, boolean bundled) {
    boolean marked =
        bytes.length >= 3
            && bytes[0] == (byte) 0xef
            && bytes[1] == (byte) 0xbb
            && bytes[2] == (byte) 0xbf;
    this.name = name;
    this.bytes = marked ? Arrays.copyOfRange(bytes, 3, bytes.length) : bytes;
    this.bundled = bundled;
  }

  public static SourceFile read(String path, boolean bundled) throws IOException {
    try (InputStream in = new FileInputStream(path)) {
      return new SourceFile(path, in.readAllBytes(), bundled);
    }
  }

  /** A user's file with this text in UTF-8. */
  public static SourceFile of(String name, String text) {
    return new SourceFile(name, text.getBytes(UTF_8), false);
  }

  /** A file of gpucc's own with this text in UTF-8. */
  public static SourceFile bundled(String name, String text) {
    return new SourceFile(name, text.getBytes(UTF_8), true);
  }

  public String name() {
    return name;
  }

  /** The content, which callers must not change. */
  public byte[] bytes() {
    return bytes;
  }

  /** The bytes of a range, one per char. */
  public String text(int start, int end) {
    return new String(bytes, start, end - start, ISO_8859_1);
  }

  /** Whether this is one of gpucc's own headers. */
  public boolean isBundled() {
    return bundled;
  }

  /**
   * Whether this is a header of gpucc or of an installed library, and so not the user's to mend.
   */
  public boolean isLibrary() {
    return bundled || isInstalled;
  }

  public void markInstalled() {
    isInstalled = true;
  }

  /** The name in the {@code #include} that first read this file, if one did. */
  public @Nullable Location includedAt() {
    return includedAt;
  }

  public void setIncludedAt(Location name) {
    includedAt = name;
  }

  /** The position of an offset, as changed by {@code #line}. */
  public synchronized Position position(int offset) {
    int line = lineOf(offset);
    int column = offset - lineStarts()[line - 1] + 1;
    Map.Entry<Integer, Position> renumbering = renumberings.floorEntry(line);
    if (renumbering == null) return new Position(name, line, column);
    Position base = renumbering.getValue();
    return new Position(base.file(), base.line() + line - renumbering.getKey(), column);
  }

  /** Gives the line after the one at this offset a new number and file name. */
  public synchronized void renumberAfter(int offset, String file, int line) {
    renumberings.put(lineOf(offset) + 1, new Position(file, line, 0));
  }

  /** The number of the physical line that holds an offset. */
  public int lineOf(int offset) {
    int found = Arrays.binarySearch(lineStarts(), offset);
    return found >= 0 ? found + 1 : -found - 1;
  }

  public int lineCount() {
    return lineStarts().length;
  }

  /** The offset at which a physical line starts. */
  public int lineStart(int line) {
    return lineStarts()[line - 1];
  }

  /** The offset of the line break that ends a physical line. */
  public int lineEnd(int line) {
    int end = lineStart(line);
    while (end < bytes.length && bytes[end] != '\n' && bytes[end] != '\r') end++;
    return end;
  }

  private synchronized int[] lineStarts() {
    if (lineStarts == null) {
      int[] starts = new int[64];
      int count = 1;
      for (int i = 0; i < bytes.length; i++) {
        boolean loneReturn = bytes[i] == '\r' && (i + 1 == bytes.length || bytes[i + 1] != '\n');
        if (bytes[i] != '\n' && !loneReturn) continue;
        if (count == starts.length) starts = Arrays.copyOf(starts, 2 * count);
        starts[count++] = i + 1;
      }
      lineStarts = Arrays.copyOf(starts, count);
    }
    return lineStarts;
  }
}
