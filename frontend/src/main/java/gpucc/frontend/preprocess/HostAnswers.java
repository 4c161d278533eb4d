package gpucc.frontend.preprocess;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What the host's preprocessor has said about its macros; see {@link HostQuestions}. */
public final class HostAnswers {
  private static final String DEFINE = "#define ";

  /** Whether names in code are asked about too, and not only those in conditions. */
  boolean coversCode;

  /** Whether a host is there to ask, and no run has been cut short for it yet. */
  boolean mayAskEarly;

  /** By name, what follows the name in the macro's definition. */
  private final Map<String, String> definitions = new HashMap<>();

  private final Map<String, Boolean> byQuestion = new HashMap<>();

  /** The latest answer about each name, which is the best guess for a new question about it. */
  private final Map<String, Boolean> byName = new HashMap<>();

  /** For a caller that has a host to ask, and runs again if {@link #learn} says so. */
  public static HostAnswers withEarlyQuestions() {
    HostAnswers answers = new HostAnswers();
    answers.mayAskEarly = true;
    return answers;
  }

  /**
   * Takes what {@code -dM -E} printed for a probe, and tells whether the run that asked assumed
   * right.
   */
  public boolean learn(HostQuestions questions, String printed) {
    for (int start = 0, end; (end = printed.indexOf('\n', start)) >= 0; start = end + 1) {
      if (!printed.startsWith(DEFINE, start)) continue;
      int name = start + DEFINE.length();
      int rest = name;
      while (rest < end && printed.charAt(rest) != ' ' && printed.charAt(rest) != '(') rest++;
      definitions.put(printed.substring(name, rest), printed.substring(rest, end));
    }
    boolean wasRight = !questions.wasCutShort();
    for (HostQuestions.Question question : questions.open()) {
      boolean isDefined = definitions.remove(question.marker()) != null;
      byQuestion.put(question.key(), isDefined);
      byName.put(question.name(), isDefined);
      wasRight &=
          Objects.equals(
              question.assumed(), isDefined ? definitions.getOrDefault(question.name(), "") : null);
    }
    questions.open().clear();
    return wasRight;
  }

  boolean hasAnswered(String key) {
    return byQuestion.containsKey(key);
  }

  /** Whether the host has the macro where a question is asked; null if nothing is known of it. */
  @Nullable Boolean defines(String key, String name) {
    Boolean known = byQuestion.getOrDefault(key, byName.get(name));
    return (known == null && definitions.containsKey(name)) ? Boolean.TRUE : known;
  }

  @Nullable String definition(String name) {
    return definitions.get(name);
  }
}
