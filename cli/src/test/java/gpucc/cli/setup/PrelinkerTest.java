package gpucc.cli.setup;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

class PrelinkerTest {
  /** Uses a record's methods and a guarded pattern switch, and says what they gave. */
  public record Sample(byte small, long wide, double real, boolean flag, Object object)
      implements Function<Random, List<Object>> {
    public Sample() {
      this((byte) 0, 0, 0, false, null);
    }

    private static Sample random(Random random) {
      Object[] objects = {null, "", "text", 1, 100, 2.5};
      double[] reals = {0.0, -0.0, Double.NaN};
      return new Sample(
          (byte) -random.nextInt(2),
          (long) random.nextInt(2) << 40,
          reals[random.nextInt(3)],
          random.nextBoolean(),
          objects[random.nextInt(6)]);
    }

    @Override
    public List<Object> apply(Random random) {
      List<Object> results = new ArrayList<>();
      for (int i = 0; i < 3000; i++) {
        Sample one = random(random);
        results.addAll(List.of(one.equals(random(random)), one.equals(one.object), one.hashCode()));
        results.add(
            switch (one.object) {
              case null -> "null";
              case String text when text.isEmpty() -> "empty";
              case Integer number when number > 10 -> "large";
              case Integer _, String _ -> "small or text";
              default -> "other";
            });
      }
      return results;
    }
  }

  private static final class Loader extends ClassLoader {
    Class<?> define(byte[] bytes) {
      return defineClass(null, bytes, 0, bytes.length);
    }
  }

  @Test
  @SuppressWarnings("unchecked") // The class is Sample, from another loader.
  void rewrittenClassesBehaveAsBefore() throws IOException, ReflectiveOperationException {
    byte[] rewritten;
    try (InputStream in = Sample.class.getResourceAsStream("PrelinkerTest$Sample.class")) {
      rewritten = Prelinker.rewrite(in.readAllBytes());
    }
    assertTrue(new String(rewritten, ISO_8859_1).contains("prelinked$2"));
    var sample =
        (Function<Random, List<Object>>)
            new Loader().define(rewritten).getConstructor().newInstance();
    assertEquals(new Sample().apply(new Random(7)), sample.apply(new Random(7)));
  }
}
