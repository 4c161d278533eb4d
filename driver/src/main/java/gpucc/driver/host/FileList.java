package gpucc.driver.host;

import gpucc.driver.job.Options.Listing;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The files that the host's preprocessor read for one source, which it gives as a make rule. */
public final class FileList {
  private static final String TARGET = "x";

  private final Listing listing;
  private final @Nullable Path rule;

  public FileList(Listing listing, Workspace workspace) {
    this.listing = listing;
    this.rule = listing == Listing.NONE ? null : workspace.temporary(".d");
  }

  List<String> flags() {
    if (rule == null) return List.of();
    return List.of(
        listing == Listing.ALL_FILES ? "-MD" : "-MMD", "-MF", rule.toString(), "-MT", TARGET);
  }

  /** The names without make's escapes, once the preprocessor has ended. */
  public List<String> read() {
    List<String> files = new ArrayList<>();
    if (rule == null || !Files.exists(rule)) return files;
    String words =
        new String(Tools.read(rule), StandardCharsets.UTF_8)
            .substring(TARGET.length() + 1)
            .replace("\\\n", " ")
            .replace("\\ ", "\0")
            .strip();
    for (String word : words.split(" ", -1)) {
      if (word.isEmpty()) continue;
      files.add(
          word.replace('\0', ' ').replace("\\\t", "\t").replace("\\#", "#").replace("$$", "$"));
    }
    return files;
  }
}
