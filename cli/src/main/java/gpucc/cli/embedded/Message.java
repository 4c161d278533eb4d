package gpucc.cli.embedded;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.List;

/** A request or a reply: named strings of bytes, in order. The names are listed in compiler.h. */
final class Message {
  /** Names and values take turns. */
  private final List<byte[]> parts;

  Message(byte[]... parts) {
    this.parts = new ArrayList<>(List.of(parts));
  }

  byte[][] parts() {
    return parts.toArray(new byte[0][]);
  }

  Message add(String name, byte[] value) {
    parts.add(name.getBytes(UTF_8));
    parts.add(value);
    return this;
  }

  Message add(String name, String text) {
    return add(name, text.getBytes(UTF_8));
  }

  List<byte[]> all(String name) {
    List<byte[]> values = new ArrayList<>();
    for (int i = 0; i < parts.size(); i += 2) {
      if (new String(parts.get(i), UTF_8).equals(name)) values.add(parts.get(i + 1));
    }
    return values;
  }

  List<String> texts(String name) {
    List<String> texts = new ArrayList<>();
    for (byte[] value : all(name)) texts.add(new String(value, UTF_8));
    return texts;
  }

  String text(String name) {
    return texts(name).getFirst();
  }
}
