package gpucc.driver.host;

import gpucc.driver.device.Headers;
import gpucc.driver.device.HostLibrary;
import gpucc.driver.device.HostPreprocessor;
import gpucc.driver.device.Macros;
import gpucc.driver.job.Compiled;
import gpucc.driver.job.Failure;
import gpucc.driver.job.Input;
import gpucc.driver.job.InputKind;
import gpucc.driver.job.Options;
import gpucc.driver.job.Options.Stage;
import gpucc.frontend.preprocess.Libraries;
import gpucc.frontend.preprocess.PreprocessorOptions.Define;
import gpucc.frontend.preprocess.PreprocessorOptions.MacroOption;
import gpucc.frontend.preprocess.PreprocessorOptions.Undefine;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Command lines for g++ or clang++, and for the assembler. */
public record HostCompiler(Options options, Tools tools) implements HostPreprocessor {
  /** This compiler's C++ library; null if device code cannot read it. */
  public @Nullable HostLibrary library() {
    List<String> command = command(InputKind.CXX);
    command.addAll(
        List.of(
            "-v",
            "-dM",
            "-E",
            "-x",
            "c++",
            tools.temporary(".h", Compiled.bytesOf(HostLibrary.PROBE)).toString()));
    try {
      Tools.Outcome outcome = tools.run(command);
      return HostLibrary.of(
          new String(outcome.messages(), StandardCharsets.UTF_8),
          new String(outcome.output(), StandardCharsets.ISO_8859_1));
    } catch (Failure _) {
      return null;
    }
  }

  /** The start of any command; {@code kind} selects the language standard. */
  public List<String> command(InputKind kind) {
    List<String> command = new ArrayList<>(List.of(options.hostCompiler));
    String standard = options.standard;
    if (kind != InputKind.C) {
      command.add("-std=" + (standard != null && standard.contains("++") ? standard : "gnu++17"));
    } else if (standard != null && !standard.contains("++")) {
      command.add("-std=" + standard);
    }
    if (options.shared) command.add("-fPIC");
    if (options.colour) command.add("-fdiagnostics-color=always");
    command.addAll(options.hostFlags);
    return command;
  }

  void addPreprocessorFlags(
      List<String> command, List<MacroOption> macros, List<String> firstIncludes) {
    addMacrosAndDirectories(command, macros);
    for (String header : firstIncludes) command.addAll(List.of("-include", header));
    for (String header : options.forcedIncludes) command.addAll(List.of("-include", header));
  }

  public void addMacrosAndDirectories(List<String> command, List<MacroOption> macros) {
    for (MacroOption macro : macros) {
      command.add(
          switch (macro) {
            case Define(String definition) -> "-D" + definition;
            case Undefine(String name) -> "-U" + name;
          });
    }
    for (String directory : Headers.userDirectories(options.includeDirectories)) {
      command.addAll(List.of("-I", directory));
    }
    Path home = tools.session().home();
    Libraries libraries = Headers.libraries(home, options, macros);
    List<String> system = Headers.userDirectories(options.systemDirectories);
    system.add(Headers.shared(home));
    system.addAll(libraries.directories());
    for (String directory : system) command.addAll(List.of("-isystem", directory));
    for (String directory : libraries.substitutes()) {
      command.addAll(List.of("-idirafter", directory));
    }
  }

  /** Compiles a C or C++ file, which has no device side. */
  public Compiled compilePlain(Input source) {
    FileList files = new FileList(options.listing, tools.workspace());
    List<String> command = command(source.kind());
    addPreprocessorFlags(command, Macros.plainHost(options), List.of());
    command.addAll(files.flags());
    command.add(
        switch (options.stage) {
          case PREPROCESS, DEPENDENCIES -> "-E";
          case CHECK -> "-fsyntax-only";
          case ASSEMBLY -> "-S";
          default -> "-c";
        });
    command.addAll(List.of("-x", source.kind() == InputKind.C ? "c" : "c++", source.text(), "-o"));
    boolean writes = options.stage != Stage.CHECK && options.stage != Stage.DEPENDENCIES;
    Path result = writes ? tools.workspace().temporary(".o") : Path.of("/dev/null");
    runInto(command, result);
    return new Compiled(Tools.read(result), files.read());
  }

  @Override
  public String definitionsAfter(String text, List<MacroOption> macros) {
    List<String> command = command(InputKind.CXX);
    addMacrosAndDirectories(command, macros);
    command.addAll(
        List.of(
            "-w",
            "-dM",
            "-E",
            "-x",
            "c++",
            tools.temporary(".h", Compiled.bytesOf(text)).toString()));
    try {
      return new String(tools.run(command).output(), StandardCharsets.ISO_8859_1);
    } catch (Failure _) {
      // Without a host compiler there is no host side to agree with.
      return "";
    }
  }

  /** Assembles text that has one byte in each character. */
  public void assemble(String assembly, Path object) {
    // g++ would only call as, and the detour takes a few milliseconds.
    List<String> command =
        new ArrayList<>(
            options.hostCompiler.contains("clang")
                ? List.of(options.hostCompiler, "-c")
                : List.of("as", "--64"));
    command.addAll(List.of(tools.temporary(".s", Compiled.bytesOf(assembly)).toString(), "-o"));
    runInto(command, object);
  }

  private void runInto(List<String> command, Path file) {
    command.add(file.toString());
    tools.run(command).report();
  }
}
