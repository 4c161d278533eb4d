package gpucc.cli.compile;

import gpucc.cli.jobs.Session;
import gpucc.cli.options.Request;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The make rule for one source file, if one is wanted. It lists the files that either side read.
 */
public final class DependencyRule {
  private final Request request;
  private final Session session;
  private final String target;
  private final String file;
  private final @Nullable Path draft;

  /** {@code target} is the file that the user's build gets from this source. */
  public DependencyRule(Request request, Session session, String target, String file) {
    this.file = file;
    this.request = request;
    this.session = session;
    this.target = target;
    this.draft = request.dependencies.wanted ? session.workspace().temporary(".d") : null;
  }

  /** What makes the host preprocessor list its files. */
  List<String> flags() {
    if (draft == null) return List.of();
    return List.of(
        request.dependencies.withSystemHeaders ? "-MD" : "-MMD",
        "-MF",
        draft.toString(),
        "-MT",
        "x");
  }

  void write(List<String> deviceFiles) {
    if (draft == null) return;
    Set<String> files = new LinkedHashSet<>();
    if (Files.exists(draft)) {
      files.addAll(prerequisites(new String(Session.read(draft), StandardCharsets.UTF_8)));
    }
    for (String read : deviceFiles) {
      files.add(escape(read.startsWith("./") ? read.substring(2) : read));
    }
    // gpucc's own headers are part of the compiler, not of the user's build.
    files.removeIf(read -> read.startsWith(escape(session.home() + "/")));
    StringBuilder rule = new StringBuilder(targets() + ": " + String.join(" \\\n ", files) + "\n");
    if (request.dependencies.phony) {
      for (String header : List.copyOf(files).subList(1, files.size())) {
        rule.append(header).append(":\n");
      }
    }
    session.output(file).write(rule.toString().getBytes(StandardCharsets.UTF_8));
  }

  /** The words after {@code x:}, still escaped for make. */
  private static List<String> prerequisites(String rule) {
    String words = rule.substring("x:".length()).replace("\\\n", " ").replace("\\ ", "\0").strip();
    List<String> files = new ArrayList<>();
    for (String word : words.split(" ", -1)) {
      if (!word.isEmpty()) files.add(word.replace("\0", "\\ "));
    }
    return files;
  }

  private String targets() {
    List<String> flags = request.dependencies.targetFlags;
    List<String> words = new ArrayList<>();
    for (int i = 0; i < flags.size(); i += 2) {
      words.add(flags.get(i).equals("-MQ") ? escape(flags.get(i + 1)) : flags.get(i + 1));
    }
    return words.isEmpty() ? escape(target) : String.join(" ", words);
  }

  private static String escape(String file) {
    return file.replace("$", "$$").replace("#", "\\#").replace(" ", "\\ ").replace("\t", "\\\t");
  }
}
