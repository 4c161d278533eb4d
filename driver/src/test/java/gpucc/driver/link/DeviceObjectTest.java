package gpucc.driver.link;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import gpucc.driver.job.Failure;
import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class DeviceObjectTest {
  private static final DeviceObject OBJECT =
      new DeviceObject("1f", "größe.cu", 2, 64, 860, Map.of("gfx942", "@x = global i8 0 ; \u00ff"));

  @Test
  void recordsCanFollowOneAnother() {
    ByteArrayOutputStream section = new ByteArrayOutputStream();
    section.writeBytes(OBJECT.toBytes());
    section.writeBytes(OBJECT.asLinked().toBytes());
    assertEquals(
        List.of(OBJECT, OBJECT.asLinked()), DeviceObject.read(section.toByteArray(), "a.o"));
  }

  @Test
  void aLaterVersionIsRefusedByNumber() {
    byte[] bytes = OBJECT.toBytes();
    bytes[11] = DeviceObject.VERSION + 1;
    String message =
        assertThrows(Failure.class, () -> DeviceObject.read(bytes, "a.o")).getMessage();
    assertTrue(message.contains("format " + (DeviceObject.VERSION + 1)), message);
  }

  @Test
  void damageNeverGivesOtherCode() {
    byte[] whole = OBJECT.toBytes();
    for (int at = 1; at < whole.length; at++) {
      byte[] cut = Arrays.copyOf(whole, at);
      assertThrows(Failure.class, () -> DeviceObject.read(cut, "a.o"));
      byte[] flipped = whole.clone();
      flipped[at] ^= 0x10;
      try {
        assertEquals(List.of(OBJECT), DeviceObject.read(flipped, "a.o"));
      } catch (Failure refused) {
        assertTrue(refused.getMessage().contains("a.o"));
      }
    }
  }
}
