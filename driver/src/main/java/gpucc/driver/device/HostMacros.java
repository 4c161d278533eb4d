package gpucc.driver.device;

import gpucc.driver.job.Task;
import gpucc.frontend.preprocess.HostAnswers;
import gpucc.frontend.preprocess.HostQuestions;
import gpucc.frontend.preprocess.PreprocessorOptions.MacroOption;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Puts the device side's questions about macros to the host's preprocessor, which runs beside it.
 */
final class HostMacros {
  final HostAnswers answers;

  private final HostPreprocessor host;
  private final Map<String, Task<String>> probes = new HashMap<>();

  HostMacros(HostPreprocessor host) {
    answers = host == HostPreprocessor.NONE ? new HostAnswers() : HostAnswers.withEarlyQuestions();
    this.host = host;
  }

  /** {@code macros} are those that the host side is compiled with. */
  void ask(HostQuestions questions, List<MacroOption> macros) {
    String probe = questions.probe();
    if (!probe.isEmpty() && !probes.containsKey(probe)) {
      probes.put(probe, new Task<>(() -> host.definitionsAfter(probe, macros)));
    }
  }

  /** Waits for the answers, and tells whether they are what the device side assumed. */
  boolean confirms(HostQuestions questions) {
    Task<String> task = probes.get(questions.probe());
    return task == null || answers.learn(questions, task.await());
  }
}
