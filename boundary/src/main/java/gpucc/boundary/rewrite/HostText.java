package gpucc.boundary.rewrite;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The host preprocessor's output, cut at its line markers. This is the only pass over all of it: a
 * small program has a megabyte, which takes the JVM milliseconds to walk.
 */
public final class HostText {
  private static final byte[][] CUDA_SIGNS = {
    bytes("((global))"),
    bytes("((device))"),
    bytes("((host))"),
    bytes("((constant))"),
    bytes("((shared))"),
    bytes("((managed))")
  };

  private static final List<String> TOOLCHAIN_DIRECTORIES =
      List.of("/c++/", "/gcc/", "-linux-gnu/", "/usr/include/linux/", "/usr/include/asm-generic/");

  private static final String PRELUDE = "include/gpucc/prelude.h";

  /** The text from one line marker up to the next. */
  public record Segment(
      int start, int afterMarker, int end, int line, File file, boolean isSystem) {}

  /** A file that line markers name. */
  public static final class File {
    private final String quotedName;
    private final List<Segment> segments = new ArrayList<>();
    private boolean isSystem;
    private boolean holdsCuda;

    /** Its path inside gpucc's installation; empty for a file elsewhere. */
    private String inHome = "";

    private File(String quotedName) {
      this.quotedName = quotedName;
    }

    String quotedName() {
      return quotedName;
    }

    public List<Segment> segments() {
      return segments;
    }

    public boolean endsWith(String path) {
      return quotedName.startsWith(path, quotedName.length() - 1 - path.length());
    }

    /** Whether it is a system header with no CUDA attribute, and so needs no rewriting. */
    boolean isPlain() {
      return isSystem && !holdsCuda;
    }

    /** Whether it is a header that gpucc's authors wrote. */
    boolean isOwn() {
      return inHome.startsWith("substitutes/")
          || (inHome.startsWith("include/") && !inHome.startsWith("include/cccl/"));
    }

    /** Whether it is a plain header of the C library, the host compiler or gpucc. */
    public boolean isStandard() {
      if (!isPlain()) return false;
      if (inHome.startsWith("include/")) return true;
      for (String directory : TOOLCHAIN_DIRECTORIES) {
        if (quotedName.contains(directory)) return true;
      }
      return quotedName.substring(0, quotedName.lastIndexOf('/') + 1).equals("\"/usr/include/");
    }
  }

  private final byte[] whole;
  private final List<Segment> segments = new ArrayList<>();
  private final Map<String, File> files = new LinkedHashMap<>();

  public HostText(byte[] preprocessed) {
    whole = preprocessed;
    findSegments();
    for (File file : files.values()) {
      if (!file.endsWith(PRELUDE)) continue;
      noteHome(file.quotedName.substring(0, file.quotedName.lastIndexOf(PRELUDE)));
      break;
    }
  }

  private void noteHome(String quotedHome) {
    for (File file : files.values()) {
      if (file.quotedName.startsWith(quotedHome)) {
        file.inHome = file.quotedName.substring(quotedHome.length());
      }
    }
  }

  private static byte[] bytes(String text) {
    return text.getBytes(ISO_8859_1);
  }

  /** clang calls this file {@code <command line>}. */
  public boolean isFromGxx() {
    return files.containsKey("\"<command-line>\"");
  }

  public byte[] bytes() {
    return whole;
  }

  public String textOf(Segment segment) {
    return new String(whole, segment.start(), segment.end() - segment.start(), ISO_8859_1);
  }

  List<Segment> segments() {
    return segments;
  }

  public Collection<File> files() {
    return files.values();
  }

  private void findSegments() {
    byte[] text = whole;
    int start = 0;
    boolean isCuda = false;
    for (int i = 1; i < text.length - 2; i++) {
      byte c = text[i];
      if (c > '(' || c == ' ') continue;
      if (c == '(' && text[i + 1] == '(') {
        isCuda |= isCudaSign(i);
      } else if (c == '#'
          && text[i - 1] == '\n'
          && text[i + 1] == ' '
          && Character.isDigit(text[i + 2])) {
        add(segment(start, i), isCuda);
        start = i;
        isCuda = false;
      }
    }
    add(segment(start, text.length), isCuda);
  }

  private void add(Segment segment, boolean isCuda) {
    segments.add(segment);
    segment.file().segments.add(segment);
    segment.file().holdsCuda |= isCuda;
  }

  private boolean isCudaSign(int at) {
    for (byte[] sign : CUDA_SIGNS) {
      int i = 0;
      while (i < sign.length && at + i < whole.length && whole[at + i] == sign[i]) i++;
      if (i == sign.length) return true;
    }
    return false;
  }

  /** Reads the marker {@code # 12 "file" 1 3}, where 1 enters a file and 3 means a system one. */
  private Segment segment(int start, int end) {
    int lineEnd = start;
    while (lineEnd < end && whole[lineEnd] != '\n') lineEnd++;
    String marker = new String(whole, start, lineEnd - start, ISO_8859_1);
    int open = marker.indexOf(" \"");
    if (!marker.startsWith("# ") || open < 0) {
      return new Segment(start, start, end, 2, file("\"<host>\""), false);
    }
    int close = marker.lastIndexOf('"');
    File file = file(marker.substring(open + 1, close + 1));
    file.isSystem |= marker.startsWith(" 1 3", close + 1);
    int line = 0;
    for (int i = 2; i < open; i++) line = 10 * line + marker.charAt(i) - '0';
    return new Segment(
        start, Math.min(lineEnd + 1, end), end, line, file, marker.indexOf('3', close) >= 0);
  }

  private File file(String quotedName) {
    return files.computeIfAbsent(quotedName, File::new);
  }
}
