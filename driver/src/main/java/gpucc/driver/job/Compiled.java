package gpucc.driver.job;

import java.nio.charset.StandardCharsets;
import java.util.List;

/**
 * What a source gave.
 *
 * @param bytes empty at a stage that has no output
 * @param filesRead those of both sides, the source first, if the options ask for them
 */
public record Compiled(byte[] bytes, List<String> filesRead) {
  /** The compiler's texts have one byte in each character. */
  public static byte[] bytesOf(String text) {
    return text.getBytes(StandardCharsets.ISO_8859_1);
  }
}
