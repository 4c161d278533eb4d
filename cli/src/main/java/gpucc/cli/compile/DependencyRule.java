package gpucc.cli.compile;

import gpucc.cli.jobs.Output;
import gpucc.cli.jobs.Session;
import gpucc.cli.options.Request;
import gpucc.cli.options.Request.Goal;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The make rule for one source file, if one is wanted. The host preprocessor writes it, and the
 * files that only the device side read are added.
 */
public final class DependencyRule {
  private final Request request;
  private final Session session;
  private final String target;
  private final @Nullable Path draft;

  /** {@code target} is the file that the user's build gets from this source. */
  public DependencyRule(Request request, Session session, String target) {
    this.request = request;
    this.session = session;
    this.target = target;
    this.draft = request.dependencies.wanted ? session.workspace().temporary(".d") : null;
  }

  /** What makes the host preprocessor write its part. */
  List<String> flags() {
    if (draft == null) return List.of();
    Request.Dependencies wanted = request.dependencies;
    List<String> flags =
        new ArrayList<>(
            List.of(wanted.withSystemHeaders ? "-MD" : "-MMD", "-MF", draft.toString()));
    flags.addAll(wanted.targetFlags.isEmpty() ? List.of("-MQ", target) : wanted.targetFlags);
    if (wanted.phony) flags.add("-MP");
    return flags;
  }

  void write(List<String> deviceFiles) {
    if (!request.dependencies.wanted) return;
    boolean hasHostPart = draft != null && draft.toFile().exists();
    String rule =
        hasHostPart && draft != null
            ? new String(Session.read(draft), StandardCharsets.UTF_8)
            : targets() + ":\n";
    Set<String> listed = new HashSet<>(Arrays.asList(rule.replace('\n', ' ').split(" ", -1)));
    StringBuilder prerequisites = new StringBuilder();
    StringBuilder phonyRules = new StringBuilder();
    for (String file : deviceFiles) {
      String word = escape(file.startsWith("./") ? file.substring(2) : file);
      if (!listed.add(word) || (word.contains(" ") && rule.contains(" " + word))) continue;
      prerequisites.append(" \\\n ").append(word);
      if (request.dependencies.phony) phonyRules.append(word).append(":\n");
    }
    int end = rule.indexOf('\n');
    while (rule.charAt(end - 1) == '\\') end = rule.indexOf('\n', end + 1);
    String whole = rule.substring(0, end) + prerequisites + rule.substring(end) + phonyRules;
    output().write(whole.getBytes(StandardCharsets.UTF_8));
  }

  private String targets() {
    List<String> flags = request.dependencies.targetFlags;
    List<String> words = new ArrayList<>();
    for (int i = 0; i < flags.size(); i += 2)
      words.add(flags.get(i).equals("-MQ") ? escape(flags.get(i + 1)) : flags.get(i + 1));
    return words.isEmpty() ? escape(target) : String.join(" ", words);
  }

  private Output output() {
    String name = request.dependencies.file;
    if (name == null && request.goal == Goal.DEPENDENCIES)
      name = request.output == null ? "-" : request.output;
    return session.output(name == null ? withExtension(target, ".d") : name);
  }

  /** The path with another extension in place of its own, if it has one. */
  public static String withExtension(String path, String extension) {
    int dot = path.lastIndexOf('.');
    return (dot > path.lastIndexOf('/') + 1 ? path.substring(0, dot) : path) + extension;
  }

  private static String escape(String file) {
    return file.replace("$", "$$").replace("#", "\\#").replace(" ", "\\ ").replace("\t", "\\\t");
  }
}
