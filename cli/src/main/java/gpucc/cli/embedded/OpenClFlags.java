package gpucc.cli.embedded;

import gpucc.cli.options.CommandLineReader;
import gpucc.cli.options.Request;
import gpucc.driver.job.DriverMessage;
import gpucc.driver.job.Failure;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Reads the options of an OpenCL build, which come as one string. */
final class OpenClFlags {
  private static final List<String> WITH_VALUE = List.of("-D", "-U", "-I", "-include");
  private static final List<String> FAMILIES =
      List.of("-D", "-U", "-I", "-cl-", "-W", "-O", "-g", "-f");
  private static final Set<String> OTHERS = Set.of("-w", "-v", "--resource-usage");
  private static final Set<String> FOR_LINKS =
      Set.of(
          "-cl-denorms-are-zero",
          "-cl-no-signed-zeros",
          "-cl-unsafe-math-optimizations",
          "-cl-finite-math-only",
          "-cl-fast-relaxed-math",
          "-cl-no-subgroup-ifp");

  private OpenClFlags() {}

  static Request ofCompile(String options) {
    List<String> given = split(options);
    List<String> words = new ArrayList<>();
    for (int i = 0; i < given.size(); i++) {
      String word = given.get(i);
      if (WITH_VALUE.contains(word)) {
        if (++i == given.size()) throw new Failure(DriverMessage.MISSING_VALUE, word);
        word += (word.length() > 2 ? "=" : "") + given.get(i);
      } else if (!isKnown(word)) {
        throw new Failure(DriverMessage.UNKNOWN_FLAG, word, "");
      }
      words.add(withoutQuotes(word));
    }
    Request request = CommandLineReader.read(words);
    request.options.colour = false;
    if (request.goal != Request.Goal.PROGRAM) {
      throw new Failure(
          DriverMessage.BAD_COMMAND_LINE, "an option asks for an output that is not code");
    }
    request.options.device.relocatable = false;
    return request;
  }

  /** A link only may follow these options, and gpucc's does not. */
  static Request ofLink(String options) {
    List<String> words = split(options);
    boolean isLibrary = words.contains("-create-library");
    for (String word : words) {
      boolean isForLibrary = word.equals("-create-library") || word.equals("-enable-link-options");
      if (!FOR_LINKS.contains(word) && !(isLibrary && isForLibrary)) {
        throw new Failure(DriverMessage.UNKNOWN_FLAG, word, "");
      }
    }
    return ofCompile("");
  }

  static boolean asksForLibrary(String options) {
    return split(options).contains("-create-library");
  }

  private static boolean isKnown(String word) {
    for (String start : FAMILIES) {
      if (word.startsWith(start)) return true;
    }
    return OTHERS.contains(word);
  }

  /** In a macro's value, quotes that hold no space make a string. */
  private static String withoutQuotes(String word) {
    boolean keepsQuotes = word.startsWith("-D") && word.indexOf(' ') < 0 && word.charAt(2) != '"';
    StringBuilder plain = new StringBuilder();
    for (int i = 0; i < word.length(); i++) {
      if (word.startsWith("\\\"", i)) {
        plain.append(word.charAt(++i));
      } else if (keepsQuotes || word.charAt(i) != '"') {
        plain.append(word.charAt(i));
      }
    }
    return plain.toString();
  }

  /** Splits at white space outside double quotes. */
  private static List<String> split(String options) {
    List<String> words = new ArrayList<>();
    boolean isQuoted = false;
    for (int start = 0, i = 0; i <= options.length(); i++) {
      if (i == options.length() || (!isQuoted && Character.isWhitespace(options.charAt(i)))) {
        if (i > start) words.add(options.substring(start, i));
        start = i + 1;
      } else if (options.startsWith("\\\"", i)) {
        i++;
      } else if (options.charAt(i) == '"') {
        isQuoted = !isQuoted;
      }
    }
    return words;
  }
}
