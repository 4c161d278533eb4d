package gpucc.driver.link;

import gpucc.driver.job.Compiled;
import gpucc.driver.job.DriverMessage;
import gpucc.driver.job.Failure;
import java.util.Base64;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What gpucc writes where a program expects PTX: a {@link DeviceObject} as text, since programs
 * keep PTX in strings. The format is in docs/run-time-compilation.md; every later gpucc must still
 * read every released version.
 */
public final class PtxText {
  private static final int VERSION = 1;
  private static final int LINE_LENGTH = 120;
  private static final Pattern START =
      Pattern.compile("(?m)^[ \\t]*+\\.gpucc_module[ \\t]++(\\d{1,9})\\b");

  private PtxText() {}

  public static byte[] write(DeviceObject object) {
    return Compiled.bytesOf(
        "// Device code that gpucc compiled for "
            + String.join(", ", object.modules().keySet())
            + ". Only gpucc's libraries load it.\n.gpucc_module "
            + VERSION
            + "\n"
            + Base64.getMimeEncoder(LINE_LENGTH, new byte[] {'\n'}).encodeToString(object.toBytes())
            + "\n;\n");
  }

  /** Null if the text is not of this kind. */
  static @Nullable List<DeviceObject> read(String text, String file) {
    Matcher start = START.matcher(text);
    if (!text.contains(".gpucc_module") || !start.find()) return null;
    int version = Integer.parseInt(start.group(1));
    if (version > VERSION) throw new Failure(DriverMessage.NEWER_PTX, file, version, VERSION);
    int end = text.indexOf(';', start.end());
    try {
      if (end < 0) throw new Failure(DriverMessage.DAMAGED_PTX, file);
      return DeviceObject.read(
          Base64.getMimeDecoder().decode(text.substring(start.end(), end)), file);
    } catch (IllegalArgumentException _) {
      throw new Failure(DriverMessage.DAMAGED_PTX, file);
    }
  }
}
