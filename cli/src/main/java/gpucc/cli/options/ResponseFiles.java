package gpucc.cli.options;

import gpucc.driver.job.DriverMessage;
import gpucc.driver.job.Failure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Replaces {@code @FILE} and {@code --options-file FILE} by the file's words. */
final class ResponseFiles {
  private static final int MAX_DEPTH = 16;

  private ResponseFiles() {}

  /** Adds the names of the files that it reads to {@code files}. */
  static List<String> expand(List<String> arguments, List<String> files) {
    List<String> words = new ArrayList<>();
    expand(arguments, words, files, 0);
    return words;
  }

  private static void expand(
      List<String> arguments, List<String> words, List<String> files, int depth) {
    for (int i = 0; i < arguments.size(); i++) {
      String word = arguments.get(i);
      int equals = word.indexOf('=');
      String file;
      if (word.startsWith("@")) {
        file = word.substring(1);
      } else if (Flag.OPTIONS_FILE.spellings.contains(word) && i + 1 < arguments.size()) {
        file = arguments.get(++i);
      } else if (equals > 0 && Flag.OPTIONS_FILE.spellings.contains(word.substring(0, equals))) {
        file = word.substring(equals + 1);
      } else {
        // picocli would take the rest of -Werror=NAME for a value of -Werror.
        words.addAll(
            word.startsWith("-Werror=") ? List.of("-W", word.substring(2)) : List.of(word));
        continue;
      }
      if (depth == MAX_DEPTH) throw new Failure(DriverMessage.RESPONSE_FILE_DEPTH, file, MAX_DEPTH);
      files.add(file);
      try {
        expand(
            split(Files.readString(Path.of(file)).replace("\uFEFF", ""), ""),
            words,
            files,
            depth + 1);
      } catch (IOException e) {
        throw Failure.unreadable(file, e);
      }
    }
  }

  /** Splits at white space and at {@code separators}, with the shell's quotes and backslashes. */
  static List<String> split(String text, String separators) {
    List<String> words = new ArrayList<>();
    StringBuilder word = new StringBuilder();
    char quote = 0;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c == '\\' && quote != '\'' && i + 1 < text.length()) {
        word.append(text.charAt(++i));
      } else if (c == quote) {
        quote = 0;
      } else if (quote == 0 && (c == '"' || c == '\'')) {
        quote = c;
      } else if (quote != 0 || !(Character.isWhitespace(c) || separators.indexOf(c) >= 0)) {
        word.append(c);
      } else if (!word.isEmpty()) {
        words.add(word.toString());
        word.setLength(0);
      }
    }
    if (!word.isEmpty()) words.add(word.toString());
    return words;
  }
}
