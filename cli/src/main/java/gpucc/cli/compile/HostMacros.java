package gpucc.cli.compile;

import gpucc.cli.jobs.Failure;
import gpucc.cli.jobs.Session;
import gpucc.cli.jobs.Task;
import gpucc.cli.options.InputKind;
import gpucc.frontend.preprocess.HostAnswers;
import gpucc.frontend.preprocess.HostQuestions;
import gpucc.frontend.preprocess.PreprocessorOptions.MacroOption;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Puts the device side's questions about macros to the host's preprocessor, which runs beside it.
 */
final class HostMacros {
  final HostAnswers answers = new HostAnswers();

  private final HostCompiler compiler;
  private final Map<String, Task<String>> probes = new HashMap<>();

  HostMacros(HostCompiler compiler) {
    this.compiler = compiler;
  }

  /** {@code macros} are those that the host side is compiled with. */
  void ask(HostQuestions questions, List<MacroOption> macros) {
    String probe = questions.probe();
    if (!probe.isEmpty() && !probes.containsKey(probe)) {
      probes.put(probe, new Task<>(() -> run(probe, macros)));
    }
  }

  /** Waits for the answers, and tells whether they are what the device side assumed. */
  boolean confirms(HostQuestions questions) {
    Task<String> task = probes.get(questions.probe());
    return task == null || answers.learn(questions, task.await());
  }

  private String run(String probe, List<MacroOption> macros) {
    Session session = compiler.session();
    List<String> command = compiler.command(InputKind.CXX);
    compiler.addMacrosAndDirectories(command, macros);
    command.addAll(
        List.of("-w", "-dM", "-E", "-x", "c++", session.temporary(".h", probe).toString()));
    try {
      return new String(session.run(command).output(), StandardCharsets.ISO_8859_1);
    } catch (Failure _) {
      // Without a host compiler there is no host side to agree with.
      return "";
    }
  }
}
