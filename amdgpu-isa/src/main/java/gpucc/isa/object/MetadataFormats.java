package gpucc.isa.object;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.msgpack.core.MessageBufferPacker;
import org.msgpack.core.MessagePack;
import org.msgpack.core.MessagePackException;
import org.msgpack.core.MessagePacker;
import org.msgpack.core.MessageUnpacker;

/** A {@link Metadata} tree as MessagePack, for code objects, and as YAML, for assembly. */
final class MetadataFormats {
  private static final Set<String> YAML_KEYWORDS =
      Set.of("y", "n", "yes", "no", "on", "off", "true", "false", "null", "nan", "inf", "infinity");

  private MetadataFormats() {}

  static byte[] pack(Object tree) {
    try (MessageBufferPacker packer = MessagePack.newDefaultBufferPacker()) {
      pack(tree, packer);
      return packer.toByteArray();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void pack(Object value, MessagePacker out) throws IOException {
    switch (value) {
      case Map<?, ?> map -> {
        out.packMapHeader(map.size());
        for (Map.Entry<?, ?> entry : map.entrySet()) {
          pack(entry.getKey(), out);
          pack(entry.getValue(), out);
        }
      }
      case List<?> list -> {
        out.packArrayHeader(list.size());
        for (Object element : list) pack(element, out);
      }
      case Number number -> out.packLong(number.longValue());
      case Boolean flag -> out.packBoolean(flag);
      default -> {
        byte[] text = value.toString().getBytes(ISO_8859_1);
        out.packRawStringHeader(text.length).writePayload(text);
      }
    }
  }

  static Object unpack(byte[] bytes) {
    try (MessageUnpacker unpacker = MessagePack.newDefaultUnpacker(bytes)) {
      return unpack(unpacker, bytes.length);
    } catch (IOException | MessagePackException e) {
      throw new IllegalArgumentException("its metadata is malformed", e);
    }
  }

  private static Object unpack(MessageUnpacker in, int totalSize) throws IOException {
    return switch (in.getNextFormat().getValueType()) {
      case MAP -> {
        Map<String, Object> map = new TreeMap<>();
        for (int i = in.unpackMapHeader(); i > 0; i--) {
          map.put(unpack(in, totalSize).toString(), unpack(in, totalSize));
        }
        yield map;
      }
      case ARRAY -> {
        List<Object> list = new ArrayList<>();
        for (int i = in.unpackArrayHeader(); i > 0; i--) list.add(unpack(in, totalSize));
        yield list;
      }
      case INTEGER -> in.unpackLong();
      case BOOLEAN -> in.unpackBoolean();
      default ->
          new String(in.readPayload(Math.min(in.unpackRawStringHeader(), totalSize)), ISO_8859_1);
    };
  }

  /** Prints a map. Its first key continues the current line; the others are indented. */
  static void printYaml(StringBuilder out, Map<?, ?> map, int indent) {
    boolean first = true;
    for (Map.Entry<?, ?> entry : map.entrySet()) {
      out.repeat(' ', first ? 0 : indent).append(entry.getKey()).append(':');
      first = false;
      if (entry.getValue() instanceof List<?> list) {
        out.append(list.isEmpty() ? " []\n" : "\n");
        for (Object element : list) {
          printElement(out.repeat(' ', indent + 2).append("- "), element, indent + 4);
        }
      } else {
        printElement(out.append(' '), entry.getValue(), indent);
      }
    }
  }

  private static void printElement(StringBuilder out, Object value, int indent) {
    switch (value) {
      case Map<?, ?> map -> printYaml(out, map, indent);
      case String text when !isPlain(text) -> {
        // LLVM guesses the type even of a quoted scalar.
        out.append("!str \"");
        for (int i = 0; i < text.length(); i++) {
          char c = text.charAt(i);
          // The assembler would take the last three for the start of a comment.
          if (c < ' ' || c == 0x7f || c == '"' || c == '\\' || c == ';' || c == '#' || c == '/') {
            out.append(c < 16 ? "\\x0" : "\\x").append(Integer.toHexString(c));
          } else {
            out.append(c);
          }
        }
        out.append("\"\n");
      }
      default -> out.append(value).append('\n');
    }
  }

  private static boolean isPlain(String text) {
    if (text.isEmpty() || YAML_KEYWORDS.contains(text.toLowerCase(Locale.ROOT))) return false;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      boolean letter = c == '_' || (c < 128 && Character.isLetter(c));
      if (!letter && (i == 0 || !(Character.isDigit(c) || c == '.' || c == '-'))) return false;
    }
    return true;
  }
}
