package gpucc.cli.compile;

import gpucc.cli.jobs.Output;
import gpucc.cli.jobs.Session;
import gpucc.cli.options.InputKind;
import gpucc.cli.options.Request;
import gpucc.cli.options.Request.Goal;
import gpucc.frontend.preprocess.PreprocessorOptions.Define;
import gpucc.frontend.preprocess.PreprocessorOptions.MacroOption;
import gpucc.frontend.preprocess.PreprocessorOptions.Undefine;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Command lines for g++ or clang++, and for the assembler. */
public record HostCompiler(Request request, Session session) {
  /** The start of any command; {@code kind} selects the language standard. */
  List<String> command(InputKind kind) {
    List<String> command = new ArrayList<>(List.of(request.hostCompiler));
    String standard = request.standard;
    if (kind != InputKind.C) {
      command.add("-std=" + (standard != null && standard.contains("++") ? standard : "gnu++17"));
    } else if (standard != null && !standard.contains("++")) {
      command.add("-std=" + standard);
    }
    if (request.shared) command.add("-fPIC");
    if (request.colour) command.add("-fdiagnostics-color=always");
    command.addAll(request.hostFlags);
    return command;
  }

  void addPreprocessorFlags(
      List<String> command, List<MacroOption> macros, List<String> firstIncludes) {
    addMacrosAndDirectories(command, macros);
    for (String header : firstIncludes) command.addAll(List.of("-include", header));
    for (String header : request.forcedIncludes) command.addAll(List.of("-include", header));
  }

  void addMacrosAndDirectories(List<String> command, List<MacroOption> macros) {
    for (MacroOption macro : macros) {
      command.add(
          switch (macro) {
            case Define(String definition) -> "-D" + definition;
            case Undefine(String name) -> "-U" + name;
          });
    }
    for (String directory : Headers.userDirectories(request.includeDirectories)) {
      command.addAll(List.of("-I", directory));
    }
    command.addAll(List.of("-isystem", Headers.shared(session.home())));
    for (String directory : Headers.userDirectories(request.systemDirectories)) {
      command.addAll(List.of("-isystem", directory));
    }
  }

  /** Compiles a C or C++ file, which has no device side. */
  public void compilePlain(Request.Input source, Output output, DependencyRule rule) {
    List<String> command = command(source.kind());
    addPreprocessorFlags(command, Macros.plainHost(request), List.of());
    command.addAll(rule.flags());
    command.add(
        switch (request.goal) {
          case PREPROCESS, DEPENDENCIES -> "-E";
          case CHECK -> "-fsyntax-only";
          case ASSEMBLY -> "-S";
          default -> "-c";
        });
    command.addAll(List.of("-x", source.kind() == InputKind.C ? "c" : "c++", source.text(), "-o"));
    if (request.goal == Goal.CHECK || request.goal == Goal.DEPENDENCIES) {
      runInto(command, Path.of("/dev/null"));
    } else {
      output.produce(file -> runInto(command, file));
    }
    rule.write(List.of());
  }

  /** Assembles text that has one byte in each character. */
  public void assemble(String assembly, Output output) {
    // g++ would only call as, and the detour takes a few milliseconds.
    List<String> command =
        new ArrayList<>(
            request.hostCompiler.contains("clang")
                ? List.of(request.hostCompiler, "-c")
                : List.of("as", "--64"));
    command.addAll(List.of(session.temporary(".s", assembly).toString(), "-o"));
    output.produce(file -> runInto(command, file));
  }

  private void runInto(List<String> command, Path file) {
    command.add(file.toString());
    session.run(command).report();
  }
}
