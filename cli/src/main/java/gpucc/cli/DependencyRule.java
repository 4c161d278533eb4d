package gpucc.cli;

import gpucc.cli.options.Request;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * The make rule for one source file.
 *
 * @param target the file that the user's build gets from this source
 */
record DependencyRule(Request.Dependencies settings, Path home, String target) {
  byte[] text(List<String> filesRead) {
    Set<String> files = new LinkedHashSet<>();
    for (String file : filesRead) {
      // gpucc's own headers are part of the compiler, not of the user's build.
      if (!file.startsWith(home + "/")) {
        files.add(escape(file.startsWith("./") ? file.substring(2) : file));
      }
    }
    StringBuilder rule = new StringBuilder(targets() + ": " + String.join(" \\\n ", files) + "\n");
    if (settings.phony) {
      for (String header : List.copyOf(files).subList(1, files.size())) {
        rule.append(header).append(":\n");
      }
    }
    return rule.toString().getBytes(StandardCharsets.UTF_8);
  }

  private String targets() {
    List<String> flags = settings.targetFlags;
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
